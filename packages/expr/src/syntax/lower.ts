import type { ASTNode, OptionalEntry } from '@marcbachmann/cel-js/parser';
import { OPERATORS } from '../evaluate/operators.ts';
import type { Macro } from '../library/declare.ts';
import { explainCall, findMacro, findOperation, isFunction, isNamespace, TYPES } from '../library/registry.ts';
import { LIMITS } from '../limits.ts';
import { Uint, type Value } from '../value/value.ts';
import type { Entry, Expression, HostCall, Invalid, Mode, Node, Select, Span, Variable } from './tree.ts';

export const TOO_DEEP = `the expression is nested more than ${LIMITS.expressionDepth} deep`;

type Parsed<Op> = Extract<ASTNode, { op: Op }>;

/** Turns the parser's tree into a smaller one, in which every name is resolved. */
export function lower(source: string, parsed: ASTNode, shadowed: readonly string[]): Expression {
  const lowering = new Lowering(source, shadowed);
  const root = lowering.node(parsed);
  const { invalid, variables, hostCalls, builtins } = lowering;
  // Copied, because an array that grew keeps room to grow further.
  return { source, root, invalid, variables: [...variables], hostCalls, builtins: [...builtins] };
}

function markProbed(operator: string, operands: Node[]): void {
  const withNull =
    ['==', '!='].includes(operator) && operands.some((node) => node.kind === 'constant' && node.value === null);
  for (const node of withNull ? operands : operator === 'in' ? operands.slice(1) : []) {
    if (node.kind === 'variable') node.probed = true;
  }
}

class Lowering {
  readonly invalid: Invalid[] = [];
  readonly variables: Variable[] = [];
  readonly hostCalls: HostCall[] = [];
  readonly builtins = new Set<string>();
  readonly #source: string;
  readonly #shadowed: readonly string[];
  readonly #locals: { name: string; slot: number }[] = [];
  /** No slot is used twice, because a `cel.bind` variable is evaluated late, inside other macros. */
  #slots = 0;
  #depth = 0;

  constructor(source: string, shadowed: readonly string[]) {
    this.#source = source;
    this.#shadowed = shadowed;
  }

  node(parsed: ASTNode): Node {
    if (++this.#depth > LIMITS.expressionDepth) throw new RangeError(TOO_DEEP);
    const node = this.#convert(parsed, { start: parsed.start, end: parsed.end, at: parsed.pos });
    this.#depth--;
    return node;
  }

  #nodes(parsed: readonly ASTNode[]): Node[] {
    return parsed.map((each) => this.node(each));
  }

  #convert(parsed: ASTNode, span: Span): Node {
    switch (parsed.op) {
      case 'value':
        return this.#literal(parsed.args, span);
      case 'id':
        return this.#name(parsed.args, span);
      case '.':
      case '.?':
        return (
          this.#type(dottedName(parsed), span) ?? this.#select(parsed, span, parsed.op === '.' ? 'plain' : 'optional')
        );
      case '[]':
      case '[?]':
        return this.#index(parsed, span);
      case 'call':
        return this.#call(parsed, span);
      case 'rcall':
        return this.#methodCall(parsed, { ...span, at: this.#source.indexOf(parsed.args[0], parsed.args[1].end) });
      case 'list':
        return { kind: 'list', ...span, entries: parsed.args.map((item) => this.#entry(item)) };
      case 'map':
        return { kind: 'map', ...span, entries: parsed.args.map(([key, value]) => this.#mapEntry(key, value)) };
      case '?:': {
        const [condition, whenTrue, whenFalse] = parsed.args;
        const branches = {
          condition: this.node(condition),
          whenTrue: this.node(whenTrue),
          whenFalse: this.node(whenFalse),
        };
        return { kind: 'conditional', ...span, ...branches };
      }
      case '||':
      case '&&': {
        const [left, right] = parsed.args;
        return { kind: 'logic', ...span, decisive: parsed.op === '||', left: this.node(left), right: this.node(right) };
      }
      case '-_':
      case '!_':
        // The least int has no positive counterpart to negate.
        if (parsed.op === '-_' && parsed.args.args === 2n ** 63n) return this.#literal(-(2n ** 63n), span);
        return { kind: 'call', ...span, operation: OPERATORS[parsed.op], operands: [this.node(parsed.args)] };
      default: {
        const at = this.#source.indexOf(parsed.op, parsed.args[0].end);
        const operands = this.#nodes(parsed.args);
        markProbed(parsed.op, operands);
        return { kind: 'call', ...span, at, operation: OPERATORS[parsed.op], operands };
      }
    }
  }

  #refuse(message: string, span: Span): Invalid {
    const node: Invalid = { kind: 'invalid', ...span, message, limit: false };
    this.invalid.push(node);
    return node;
  }

  #literal(literal: Parsed<'value'>['args'], span: Span): Node {
    if (typeof literal === 'bigint' && literal >= 2n ** 63n) {
      return this.#refuse('the number does not fit in an int', span);
    }
    const isUint = typeof literal === 'object' && literal !== null && !(literal instanceof Uint8Array);
    const value: Value = isUint ? new Uint(literal.value) : literal;
    return { kind: 'constant', ...span, value };
  }

  #name(name: string, span: Span): Node {
    const local = this.#locals.findLast((each) => each.name === name);
    if (local) return { kind: 'local', ...span, slot: local.slot };
    const type = this.#type(name, span);
    if (type) return type;
    const node: Variable = { kind: 'variable', ...span, name, next: undefined, probed: false };
    this.variables.push(node);
    return node;
  }

  /** Whether the first word of a built-in name means the built-in here. */
  #isBuiltin(name: string): boolean {
    const [word = ''] = name.split('.');
    if (this.#shadowed.includes(word) || this.#locals.some((local) => local.name === word)) return false;
    this.builtins.add(word);
    return true;
  }

  #type(name: string | undefined, span: Span): Node | undefined {
    const value = name === undefined ? undefined : TYPES.get(name);
    return value && this.#isBuiltin(value.text) ? { kind: 'constant', ...span, value } : undefined;
  }

  #select({ args }: { args: readonly [ASTNode, string] }, span: Span, mode: Mode): Node {
    const operand = this.node(args[0]);
    const node: Select = { kind: 'select', ...span, operand, field: args[1], mode, next: undefined };
    if ('next' in operand) operand.next = node;
    return node;
  }

  #index({ op, args: [operand, index] }: Parsed<'[]' | '[?]'>, whole: Span): Node {
    const mode = op === '[]' ? 'plain' : 'optional';
    const span = { ...whole, at: index.start };
    if (index.op === 'value' && typeof index.args === 'string') {
      return this.#select({ args: [operand, index.args] }, span, mode);
    }
    return { kind: 'index', ...span, operand: this.node(operand), index: this.node(index), mode, next: undefined };
  }

  #entry(parsed: ASTNode | OptionalEntry): Entry {
    return { value: this.node(parsed.op === '?_' ? parsed.args : parsed), optional: parsed.op === '?_' };
  }

  #mapEntry(parsedKey: ASTNode, value: ASTNode): Entry & { key: Node } {
    const { value: key, optional } = this.#entry(parsedKey);
    return { key, value: this.node(value), optional };
  }

  #call({ args: [name, args] }: Parsed<'call'>, span: Span): Node {
    if (name !== 'has') return this.#function(name, args, span);
    const [field] = args;
    if (args.length === 1 && field?.op === '.') return this.#select(field, { ...span, at: field.pos }, 'has');
    return this.#refuse("has() takes one field, as in has(a.b); for any other key, write 'key' in a", span);
  }

  #function(name: string, args: readonly ASTNode[], span: Span): Node {
    const [variable, target, body] = args;
    const macro = findMacro(name, args.length);
    if (macro && variable && target && body) return this.#macro(macro, target, [variable, body], span);
    const operands = this.#nodes(args);
    const operation = findOperation(name, operands.length);
    if (operation) return { kind: 'call', ...span, operation, operands };
    return this.#refuse(explainCall(name, args.length), span);
  }

  #methodCall({ args: [name, receiver, args] }: Parsed<'rcall'>, span: Span): Node {
    const namespace = receiver.op === 'id' && isNamespace(receiver.args) ? receiver.args : undefined;
    if (namespace && this.#isBuiltin(namespace)) return this.#function(`${namespace}.${name}`, args, span);
    const macro = findMacro(`.${name}`, args.length);
    if (macro) return this.#macro(macro, receiver, args, span);
    const target = this.node(receiver);
    const operands = this.#nodes(args);
    const operation = findOperation(`.${name}`, args.length + 1);
    if (operation) return { kind: 'call', ...span, operation, operands: [target, ...operands] };
    if (namespace && isFunction(`${namespace}.${name}`)) {
      return this.#refuse(`the name "${namespace}" is declared here, which hides ${namespace}.${name}()`, span);
    }
    if (isFunction(`.${name}`)) return this.#refuse(explainCall(`.${name}`, args.length), span);
    const node: HostCall = { kind: 'host', ...span, name, receiver: target, operands };
    this.hostCalls.push(node);
    return node;
  }

  #macro(macro: Macro, parsedTarget: ASTNode, args: readonly ASTNode[], span: Span): Node {
    const target = this.node(parsedTarget);
    const { variables } = macro;
    const names = new Set(args.slice(0, variables).flatMap((arg) => (arg.op === 'id' ? [arg.args] : [])));
    const slot = this.#slots;
    for (const name of names) this.#locals.push({ name, slot: this.#slots++ });
    const bodies = names.size === variables ? this.#nodes(args.slice(variables)) : [];
    this.#locals.length -= names.size;
    const body = bodies.pop();
    if (body) return { kind: 'macro', ...span, macro, target, slot, variables, filter: bodies[0], body };
    return this.#refuse(
      `expected ${variables === 1 ? 'a name' : 'two different names'} first: ${macro.signature}`,
      span,
    );
  }
}

/** Such as `google.protobuf.Timestamp`. No built-in name has more than three words. */
function dottedName(parsed: ASTNode, words = 3): string | undefined {
  if (parsed.op === 'id') return parsed.args;
  const head = parsed.op === '.' && words > 1 ? dottedName(parsed.args[0], words - 1) : undefined;
  return head === undefined || parsed.op !== '.' ? undefined : `${head}.${parsed.args[1]}`;
}
