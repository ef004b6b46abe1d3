import type { Budget } from './evaluate/budget.ts';
import { evaluate } from './evaluate/evaluate.ts';
import { content } from './evaluate/result.ts';
import { Run, type Scope } from './evaluate/run.ts';
import { exceed, haltOf, Stop } from './evaluate/stop.ts';
import { asText } from './evaluate/text.ts';
import type { Halt, Result } from './halt.ts';
import { UNKNOWN_TEXT, type Json } from './json.ts';
import { LIMITS } from './limits.ts';
import type { Expression } from './syntax/tree.ts';
import { BuiltMap, listOf } from './value/collections.ts';
import { fromJson } from './value/lens.ts';
import { isNull, isUnknown, Marker, Optional, sealIf, Sensitive, UNKNOWN, unseal, type Value } from './value/value.ts';

/** An expression, and where it starts in its string. */
export class Hole {
  readonly expression: Expression;
  readonly offset: number;

  constructor(expression: Expression, offset: number) {
    this.expression = expression;
    this.offset = offset;
  }
}

/** The parts of a string, the items of a list, or the entries of a map, with an expression somewhere in them. */
export class Composite {
  readonly shape:
    | { kind: 'text'; parts: readonly (string | Hole)[] }
    | { kind: 'list'; items: readonly Template[] }
    | { kind: 'map'; fields: readonly Field[] };

  constructor(shape: Composite['shape']) {
    this.shape = shape;
  }
}

export interface Field {
  /** The key as it is written. */
  name: string;
  key: Template;
  value: Template;
}

/** A subtree without expressions is the caller's own JSON. */
export type Template = Json | Hole | Composite;

export function evaluateTemplate(
  template: Template,
  scope: Scope,
  budget: Budget,
  hopeless?: (wait: Halt) => boolean,
): Result<Value> {
  const filler = new Filler(scope, budget, hopeless);
  const value = filler.fill(template);
  return filler.halt ?? { kind: 'value', value };
}

/** What a whole-field expression gives: an optional stands for its value, or for null. */
function wholeField(run: Run, value: Value): Value {
  const { inner, sensitive } = content(run, value);
  return sealIf(sensitive, inner instanceof Optional ? null : inner);
}

/** After a wait it goes on, because an error further along is the more useful answer. */
class Filler {
  halt: Halt | undefined;
  readonly #scope: Scope;
  readonly #budget: Budget;
  readonly #path: (string | number)[] = [];
  /** A host can yield between templates but not inside one, so one may not take the whole pass's budget. */
  readonly #mostSpent: number;
  /** Dropped once it has held of a wait. */
  #hopeless: ((wait: Halt) => boolean) | undefined;

  constructor(scope: Scope, budget: Budget, hopeless: ((wait: Halt) => boolean) | undefined) {
    this.#hopeless = hopeless;
    this.#scope = scope;
    this.#budget = budget;
    this.#mostSpent = budget.spent + LIMITS.fieldCost;
  }

  fill(template: Template): Value {
    if (template instanceof Hole) return this.#evaluate(template, wholeField) ?? null;
    if (!(template instanceof Composite)) return fromJson(template);
    const { shape } = template;
    if (shape.kind === 'text') return this.#text(shape.parts);
    this.#spend(4 * (shape.kind === 'list' ? shape.items : shape.fields).length);
    if (this.#failed) return null;
    return shape.kind === 'list' ? this.#list(shape.items) : this.#map(shape.fields);
  }

  get #failed(): boolean {
    return this.halt?.kind === 'error' || this.halt?.kind === 'limit';
  }

  /** For the template's own work, which belongs to no expression. */
  #spend(units: number): void {
    if (this.#failed) return;
    const run = new Run(this.#budget);
    try {
      run.spend(units);
    } catch (thrown) {
      this.halt = haltOf(thrown, [...this.#path]);
    }
    run.finish();
  }

  #evaluate<T>({ expression, offset }: Hole, use: (run: Run, value: Value) => T): T | undefined {
    if (this.#failed) return undefined;
    const run = new Run(this.#budget, this.#scope);
    try {
      run.spend(4);
      if (this.#budget.spent > this.#mostSpent) {
        exceed(`the expressions here together cost more than ${LIMITS.fieldCost}`);
      }
      return use(run, evaluate(run, expression.root));
    } catch (thrown) {
      this.#budget.charge(100);
      const isWait = thrown instanceof Stop && (thrown.reason.kind === 'missing' || thrown.reason.kind === 'blocked');
      if (this.halt && isWait && !this.#hopeless) return undefined;
      const halt = haltOf(thrown, [...this.#path], expression.source, offset);
      if (halt.kind === 'missing') this.#budget.charge(4 * (halt.keys?.length ?? 0));
      const final = !isWait || this.#hopeless?.(halt) === true;
      if (final) this.#hopeless = undefined;
      if (final || !this.halt) this.halt = halt;
      return undefined;
    } finally {
      run.finish();
    }
  }

  #text(parts: readonly (string | Hole)[]): Value {
    let text = '';
    let sensitive = false;
    let unknown = false;
    const append = (run: Run, value: Value): void => {
      const part = content(run, value);
      const piece = asText(run, part.inner);
      run.makeText(piece.length);
      if (text.length + piece.length > LIMITS.resultBytes) {
        exceed(`the text is longer than ${LIMITS.resultBytes} characters`);
      }
      sensitive ||= part.sensitive;
      unknown ||= isUnknown(part.inner);
      text += piece;
    };
    for (const part of parts) {
      if (typeof part === 'string') text += part;
      else this.#evaluate(part, append);
    }
    this.#spend(text.length >> 4);
    return sealIf(sensitive, unknown ? new Marker('unknown', text) : text);
  }

  /** Undefined if the field is to be left out. `omitted` is told when the reason for that is sensitive. */
  #field<Step extends string | number>(template: Template, step: Step, omitted: Step[]): Value | undefined {
    const value = this.fill(template);
    if (!(template instanceof Hole) || !isNull(unseal(value))) return value;
    if (value instanceof Sensitive) omitted.push(step);
    return undefined;
  }

  #list(templates: readonly Template[]): Value {
    const items: Value[] = [];
    const omitted: number[] = [];
    for (const [index, template] of templates.entries()) {
      this.#path.push(index);
      const item = this.#field(template, items.length, omitted);
      if (item !== undefined) items.push(item);
      this.#path.pop();
    }
    const list = listOf(items);
    if (omitted.length > 0) list.omitted = omitted;
    return list;
  }

  #map(fields: readonly Field[]): Value {
    const map = new BuiltMap();
    const omitted: string[] = [];
    let sensitive = false;
    for (const field of fields) {
      this.#path.push(field.name);
      const filled = this.fill(field.key);
      const key = unseal(filled);
      // A key is compiled as text, so it is a string or an unknown one.
      const name = key instanceof Marker ? UNKNOWN_TEXT : (key as string);
      const value = this.#field(field.value, name, omitted);
      sensitive ||= filled instanceof Sensitive;
      if (value !== undefined) {
        if (map.get(name) !== undefined && !isUnknown(key)) this.#refuseDuplicate(field);
        map.set(name, isUnknown(key) ? sealIf(value instanceof Sensitive, UNKNOWN) : value);
      }
      this.#path.pop();
    }
    if (omitted.length > 0) map.omitted = omitted;
    return sealIf(sensitive, map);
  }

  /** After a wait, keys are incomplete and may only seem the same. */
  #refuseDuplicate({ name }: Field): void {
    this.halt ??= haltOf(new Stop({ kind: 'error', message: 'two keys come out the same' }), [...this.#path], name);
  }
}
