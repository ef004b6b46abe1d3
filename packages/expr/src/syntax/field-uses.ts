import { parse } from './parse.ts';
import { scan, ScanError, type Part } from './scan.ts';
import type { MacroCall, Node, Select } from './tree.ts';

/** Tells what is known of values before there are any. `T` is the host's account of one, such as a schema. */
export interface Shapes<T> {
  variable(name: string): T | undefined;
  field(of: T, name: string): T | undefined;
  item(of: T): T | undefined;
}

/** A plain selection, outside `has()`, from a value of a known shape. */
export interface FieldUse<T> {
  of: T;
  field: string;
  /** The source of the whole selection, such as `pod.spec.containers[0].image`. */
  text: string;
  /** Of the field's name. */
  offset: number;
}

/** Macros whose result has the items of their target. */
const KEEP_ITEMS = new Set(['.filter', '.sortBy']);

/**
 * Follows selections through indexes and the variables of macros. The text has `${…}` in it, or if it `mayBeBare` is
 * CEL alone. `result` is the shape of its value.
 */
export function fieldUses<T>(
  text: string,
  mayBeBare: boolean,
  declared: ReadonlySet<string>,
  shapes: Shapes<T>,
): { uses: FieldUse<T>[]; result: T | undefined } {
  const uses: FieldUse<T>[] = [];
  const parts = mayBeBare && !text.trimStart().startsWith('${') ? [{ source: text, offset: 0 }] : partsOf(text);
  const results = parts
    .filter((part) => typeof part !== 'string')
    .map((part) => new Walk(part, shapes, uses).shapeOf(parse(part.source, declared).root));
  return { uses, result: results.length === 1 ? results[0] : undefined };
}

function partsOf(text: string): Part[] {
  try {
    return text.includes('${') ? scan(text) : [];
  } catch (error) {
    if (error instanceof ScanError) return [];
    throw error;
  }
}

class Walk<T> {
  readonly #part: Exclude<Part, string>;
  readonly #shapes: Shapes<T>;
  readonly #uses: FieldUse<T>[];
  readonly #locals = new Map<number, T | undefined>();

  constructor(part: Exclude<Part, string>, shapes: Shapes<T>, uses: FieldUse<T>[]) {
    this.#part = part;
    this.#shapes = shapes;
    this.#uses = uses;
  }

  shapeOf(node: Node, inHas = false): T | undefined {
    if (node.kind === 'variable') return this.#shapes.variable(node.name);
    if (node.kind === 'local') return this.#locals.get(node.slot);
    if (node.kind === 'select') return this.#select(node, inHas || node.mode === 'has');
    if (node.kind === 'macro') return this.#macro(node);
    if (node.kind === 'index') {
      const list = this.shapeOf(node.operand, inHas);
      this.shapeOf(node.index);
      return list && this.#shapes.item(list);
    }
    for (const child of childrenOf(node)) this.shapeOf(child);
    return undefined;
  }

  #select({ operand, field, mode, start, end }: Select, inHas: boolean): T | undefined {
    const of = this.shapeOf(operand, inHas);
    if (of === undefined || inHas || mode !== 'plain') return undefined;
    const { source, offset } = this.#part;
    const at = Math.max(operand.end, source.indexOf(field, operand.end));
    this.#uses.push({ of, field, text: source.slice(start, end), offset: offset + at });
    return this.#shapes.field(of, field);
  }

  #macro({ macro, target, slot, variables, filter, body }: MacroCall): T | undefined {
    const range = this.shapeOf(target);
    const bindsWhole = ['cel.bind', '.optMap', '.optFlatMap'].includes(macro.name);
    if (variables > 0) this.#locals.set(slot + variables - 1, bindsWhole ? range : range && this.#shapes.item(range));
    if (filter) this.shapeOf(filter);
    this.shapeOf(body);
    return KEEP_ITEMS.has(macro.name) ? range : undefined;
  }
}

function childrenOf(node: Node): readonly Node[] {
  switch (node.kind) {
    case 'call':
      return node.operands;
    case 'host':
      return [node.receiver, ...node.operands];
    case 'logic':
      return [node.left, node.right];
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse];
    case 'list':
      return node.entries.map(({ value }) => value);
    case 'map':
      return node.entries.flatMap(({ key, value }) => [key, value]);
    default:
      return [];
  }
}
