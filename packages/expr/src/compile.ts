import { Budget } from './evaluate/budget.ts';
import type { Scope } from './evaluate/run.ts';
import type { Halt, Result } from './halt.ts';
import { isJsonObject, Unknown, type Json, type JsonObject, type Path } from './json.ts';
import { explainCall } from './library/registry.ts';
import { LIMITS } from './limits.ts';
import { nearest } from './nearest.ts';
import { parse, unparsed } from './syntax/parse.ts';
import { scan, ScanError, type Part } from './syntax/scan.ts';
import type { Variable } from './syntax/tree.ts';
import { Composite, evaluateTemplate, Hole, type Template } from './template.ts';
import type { Value } from './value/value.ts';

/** A declared variable shadows a built-in name, such as `json` or `int`. */
export interface Declarations {
  variables: ReadonlySet<string>;
  /** The names of the methods that the host's lenses offer. */
  methods?: ReadonlySet<string>;
  /** What compiling may cost: `LIMITS.compileCost`. A host shares one among the templates of a Stack. */
  budget?: Budget;
}

export interface Fault {
  path: Path;
  message: string;
  /** Into the string at `path`, or into its key if `inKey`. */
  offset?: number;
  inKey?: boolean;
  limit?: boolean;
}

/** A plain chain such as `a.b.c`, up to any `.?` and outside `has()`. */
export interface Selection {
  variable: string;
  fields: readonly string[];
  path: Path;
  offset: number;
}

/** One use of a variable: of the key that is selected from it or, with no `key`, of its whole value. */
export interface KeyUse {
  variable: string;
  key: string | undefined;
  /** Under `.?` or `has()`, so it holds when the key is absent. */
  optional: boolean;
}

export interface Compiled {
  /** Everything that is wrong before evaluation. */
  readonly faults: readonly Fault[];
  /** The free variables that it uses. */
  readonly variables: ReadonlySet<string>;
  readonly selections: readonly Selection[];
  /** All but those that only ask whether the variable is null, or has a key. */
  readonly keyUses: readonly KeyUse[];
  /** Of several waits it gives the first, or else the first that the host knows to be `hopeless`. */
  evaluate(scope: Scope, budget: Budget, hopeless?: (wait: Halt) => boolean): Result<Value>;
}

const LITERAL_HINT = 'write $${ for a literal ${';
/** Looking for a near name costs more than finding the fault. */
const MOST_SUGGESTIONS = 50;
const COST = { expression: 250, character: 6, fault: 1000 };
const TOO_MUCH = `there are too many expressions: compiling them costs more than ${LIMITS.compileCost}`;

/** `${…}` may stand in any string or key. The tree must not change afterwards: its constant parts are shared. */
export function compileTemplate(tree: Json, declared: Declarations): Compiled {
  const compiler = new Compiler(declared);
  return new CompiledTemplate(compiler.tree(tree), compiler.faults);
}

/** CEL with or without `${ }`. Anything but a string is a template. */
export function compileExpression(source: Json, declared: Declarations): Compiled {
  if (typeof source !== 'string' || source.trimStart().startsWith('${')) return compileTemplate(source, declared);
  const compiler = new Compiler(declared);
  return new CompiledTemplate(compiler.hole({ source, offset: 0 }, false), compiler.faults);
}

/** Thousands are kept, so what only a compiler asks for is worked out when it asks. */
class CompiledTemplate implements Compiled {
  readonly faults: readonly Fault[];
  readonly #template: Template;

  constructor(template: Template, faults: readonly Fault[]) {
    this.#template = template;
    this.faults = faults;
  }

  get variables(): ReadonlySet<string> {
    const names = new Set<string>();
    visitVariables(this.#template, [], ({ name }) => names.add(name));
    return names;
  }

  get selections(): readonly Selection[] {
    const selections: Selection[] = [];
    visitVariables(this.#template, [], (variable, path, offset) => {
      const fields = [];
      let { next } = variable;
      for (; next?.mode === 'plain'; next = next.next) fields.push(next.field);
      if (fields.length === 0 || next?.mode === 'has') return;
      selections.push({ variable: variable.name, fields, path: [...path], offset: offset + variable.at });
    });
    return selections;
  }

  get keyUses(): readonly KeyUse[] {
    const uses: KeyUse[] = [];
    visitVariables(this.#template, [], ({ name, next, probed }) => {
      if (!probed) {
        uses.push({ variable: name, key: next?.field, optional: next !== undefined && next.mode !== 'plain' });
      }
    });
    return uses;
  }

  evaluate(scope: Scope, budget: Budget, hopeless?: (wait: Halt) => boolean): Result<Value> {
    return evaluateTemplate(this.#template, scope, budget, hopeless);
  }
}

function visitVariables(
  template: Template,
  path: Path,
  visit: (use: Variable, path: Path, offset: number) => void,
): void {
  if (template instanceof Hole) for (const use of template.expression.variables) visit(use, path, template.offset);
  if (!(template instanceof Composite)) return;
  const { shape } = template;
  if (shape.kind === 'text') for (const part of shape.parts) visitVariables(part, path, visit);
  else if (shape.kind === 'list') shape.items.forEach((item, index) => visitVariables(item, [...path, index], visit));
  else {
    for (const { name, key, value } of shape.fields) {
      for (const side of [key, value]) visitVariables(side, [...path, name], visit);
    }
  }
}

function isConstant(template: Template): template is Json {
  return !(template instanceof Hole || template instanceof Composite);
}

class Compiler {
  readonly faults: Fault[] = [];
  readonly #declared: Declarations;
  readonly #path: (string | number)[] = [];
  readonly #budget: Budget;
  #inKey = false;
  /** Stands for every expression after the budget ran out. */
  #overBudget: Hole | undefined;

  constructor(declared: Declarations) {
    this.#declared = declared;
    this.#budget = declared.budget ?? new Budget(LIMITS.compileCost);
  }

  tree(json: Json): Template {
    if (this.faults.length >= LIMITS.faults) return null;
    if (typeof json === 'string') return this.#string(json);
    if (typeof json !== 'object' || json === null || json instanceof Unknown) return json;
    if (this.#path.length >= LIMITS.valueDepth) {
      return this.#refuse(`nested more than ${LIMITS.valueDepth} deep`, 0, true);
    }
    return isJsonObject(json) ? this.#map(json) : this.#list(json);
  }

  hole({ source, offset }: Exclude<Part, string>, braced: boolean): Hole {
    this.#budget.charge(COST.expression + COST.character * Math.min(source.length, LIMITS.expressionLength));
    if (this.#budget.spent > this.#budget.total) return (this.#overBudget ??= this.#refuse(TOO_MUCH, offset, true));
    const expression = parse(source, this.#declared.variables);
    const hint = braced ? `; ${LITERAL_HINT}` : '';
    for (const { message, at, limit } of expression.invalid) {
      this.#fault(message.startsWith('syntax') ? message + hint : message, offset + at, limit);
    }
    for (const { name, at, operands } of expression.hostCalls) {
      if (!this.#declared.methods?.has(name)) this.#fault(explainCall(`.${name}`, operands.length), offset + at);
    }
    for (const { name, at } of expression.variables) {
      if (this.#declared.variables.has(name)) continue;
      const meant = this.faults.length < MOST_SUGGESTIONS ? nearest(name, this.#declared.variables) : undefined;
      this.#fault(
        `unknown variable "${name}"${meant === undefined ? '' : ` (did you mean "${meant}"?)`}${hint}`,
        offset + at,
      );
    }
    return new Hole(expression, offset);
  }

  #fault(message: string, offset: number, limit = false): void {
    this.#budget.charge(COST.fault);
    this.faults.push({
      path: [...this.#path],
      message,
      offset,
      ...(this.#inKey && { inKey: true }),
      ...(limit && { limit }),
    });
  }

  /** Records a fault, and stands in for the subtree with an expression that fails the same way. */
  #refuse(message: string, offset: number, limit: boolean): Hole {
    this.#fault(message, offset, limit);
    return new Hole(unparsed('', message, 0, limit), offset);
  }

  #string(text: string): Template {
    if (!text.includes('${')) return text;
    let scanned: Part[];
    try {
      scanned = scan(text);
    } catch (error) {
      if (!(error instanceof ScanError)) throw error;
      const hole = this.#refuse(error.message, error.offset, false);
      return new Composite({ kind: 'text', parts: [hole] });
    }
    const parts = scanned.map((part) => (typeof part === 'string' ? part : this.hole(part, true)));
    if (parts.every((part) => typeof part === 'string')) return parts.join('');
    const [only, ...others] = parts.filter((part) => typeof part !== 'string' || part.trim() !== '');
    if (!(only instanceof Hole) || others.length > 0) return new Composite({ kind: 'text', parts });
    return this.#inKey ? new Composite({ kind: 'text', parts: [only] }) : only;
  }

  #list(list: Json[]): Template {
    const items = list.map((item, index) => {
      this.#path.push(index);
      const template = this.tree(item);
      this.#path.pop();
      return template;
    });
    if (items.every((item, index) => item === list[index])) return list;
    return items.every(isConstant) ? items : new Composite({ kind: 'list', items });
  }

  #map(object: JsonObject): Template {
    const entries = Object.entries(object).filter(([, field]) => field !== undefined);
    const fields = entries.map(([name, field]) => {
      this.#path.push(name);
      this.#inKey = true;
      const key = this.#string(name);
      this.#inKey = false;
      const value = this.tree(field);
      this.#path.pop();
      return { name, key, value };
    });
    const isUnchanged = fields.every(({ name, key, value }) => key === name && value === object[name]);
    return isUnchanged ? object : new Composite({ kind: 'map', fields });
  }
}
