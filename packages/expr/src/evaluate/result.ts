import type { Result } from '../halt.ts';
import { jsonInteger, setOwn, Unknown, type Json, type JsonObject, type Path } from '../json.ts';
import { LIMITS } from '../limits.ts';
import { keyText, List, MapValue } from '../value/collections.ts';
import { isUnknown, Marker, Opaque, Optional, sealIf, Sensitive, Uint, unseal } from '../value/value.ts';
import type { Plain, Value } from '../value/value.ts';
import type { Budget } from './budget.ts';
import { expected } from './logic.ts';
import { Run } from './run.ts';
import { exceed, fail, haltOf, stop } from './stop.ts';

export interface JsonResult {
  json: Json;
  /** The topmost sensitive paths, also of what was left out because of a sensitive null. */
  sensitive: Path[];
}

interface Options {
  /** For showing a value to a person: bytes become base64, and NaN and the infinities become their names. */
  display?: boolean;
  /** An unknown makes the whole unknown, instead of standing in its place. */
  complete?: boolean;
}

/** A fresh copy that the caller may change. */
export function toJson(value: Value, budget: Budget, options: Pick<Options, 'display'> = {}): Result<JsonResult> {
  const run = new Run(budget);
  const writer = new Writer(run, options);
  try {
    return { kind: 'value', value: { json: writer.write(value, 0) ?? null, sensitive: writer.sensitive } };
  } catch (thrown) {
    return haltOf(thrown, writer.path);
  } finally {
    run.finish();
  }
}

/** For a function of the library, which must itself act on `sensitive`. */
export function revealJson(run: Run, value: Value): JsonResult {
  const writer = new Writer(run, { complete: true });
  const json = writer.write(value, 0) ?? null;
  if (!writer.incomplete) return { json, sensitive: writer.sensitive };
  if (writer.sensitive.length > 0) run.taint();
  return stop({ kind: 'unknown' });
}

class Writer {
  readonly sensitive: Path[] = [];
  /** Where the writer is, down to the first sensitive value and no further: the keys below it are secret. */
  readonly path: (string | number)[] = [];
  incomplete = false;
  readonly #run: Run;
  readonly #options: Options;
  #insideSensitive = false;
  #size = 0;

  constructor(run: Run, options: Options) {
    this.#run = run;
    this.#options = options;
  }

  /** Undefined for an empty optional. */
  write(value: Value, depth: number): Json | undefined {
    this.#run.enter(depth);
    if (typeof value === 'string') return this.#text(value);
    if (value instanceof Sensitive) return this.#sensitive(value.inner, depth);
    if (value instanceof Optional) return value.value === undefined ? undefined : this.write(value.value, depth + 1);
    this.#grow(2);
    if (value instanceof MapValue) return this.#map(value, depth + 1);
    if (value instanceof List) return this.#list(value, depth + 1);
    return value instanceof Marker ? this.#marker(value) : this.#scalar(value);
  }

  #sensitive(inner: Value, depth: number): Json | undefined {
    if (this.#insideSensitive) return this.write(inner, depth);
    this.#report([]);
    this.#insideSensitive = true;
    const json = this.write(inner, depth);
    this.#insideSensitive = false;
    return json;
  }

  #report(steps: Path): void {
    this.#run.makeList(this.path.length);
    if (!this.#insideSensitive) this.sensitive.push([...this.path, ...steps]);
  }

  #child(step: string | number, value: Value, depth: number): Json | undefined {
    if (this.#insideSensitive) return this.write(value, depth);
    this.path.push(step);
    const json = this.write(value, depth);
    this.path.pop();
    return json;
  }

  #list(list: List, depth: number): Json[] {
    for (const index of list.omitted ?? []) this.#report([index]);
    this.#run.spend(4);
    const items: Json[] = [];
    for (let index = 0; index < list.size; index++) {
      const json = this.#child(items.length, list.at(index), depth);
      if (json !== undefined) items.push(json);
    }
    return items;
  }

  #map(map: MapValue, depth: number): JsonObject {
    for (const key of map.omitted ?? []) this.#report([key]);
    const object: JsonObject = {};
    for (const key of this.#run.unsortedKeys(map)) {
      const name = this.#text(keyText(key));
      if (name !== key && map.get(name) !== undefined) fail('two keys of a map are the same as text');
      const json = this.#child(name, this.#run.field(map, key), depth);
      if (json !== undefined) setOwn(object, name, json);
    }
    return object;
  }

  #marker(marker: Marker): Json {
    if (marker.kind === 'unreadable') fail(marker.note);
    if (marker.kind === 'null') return null;
    this.incomplete = this.#options.complete === true;
    return new Unknown(this.#text(marker.note));
  }

  #scalar(value: null | boolean | bigint | number | Uint | Uint8Array | Opaque): Json {
    if (typeof value === 'bigint') return jsonInteger(value);
    if (value instanceof Uint) return this.#uint(value.value);
    if (value instanceof Opaque) {
      this.#run.spend(30);
      return this.#text(value.text);
    }
    if (value instanceof Uint8Array) {
      if (!this.#options.display) fail('bytes cannot be a result: convert them with string() or base64.encode()');
      return this.#text(Buffer.from(value).toString('base64'));
    }
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    return this.#options.display ? String(value) : fail('NaN and infinity cannot be a result');
  }

  #uint(value: bigint): Json {
    if (value < 2n ** 63n) return jsonInteger(value);
    return this.#options.display ? value : fail('a uint above the greatest int cannot be a result: use string()');
  }

  #text(text: string): string {
    this.#grow(text.length + 3);
    this.#run.read(text.length * 2);
    return text;
  }

  #grow(characters: number): void {
    this.#size += characters;
    if (this.#size > LIMITS.resultBytes) exceed(`the result is larger than ${LIMITS.resultBytes} characters`);
  }
}

/** An optional that has a value stands for that value. */
export function content(run: Run, value: Value): { inner: Plain | Marker; sensitive: boolean } {
  let sensitive = value instanceof Sensitive;
  let inner = unseal(value);
  while (inner instanceof Optional && inner.value !== undefined) {
    run.spend(1);
    sensitive ||= inner.value instanceof Sensitive;
    inner = unseal(inner.value);
  }
  return { inner, sensitive };
}

/** Undefined if the value is not a bool. */
export function toCondition(value: Value): boolean | 'unknown' | undefined {
  const inner = unseal(value);
  if (typeof inner === 'boolean') return inner;
  return isUnknown(inner) ? 'unknown' : undefined;
}

export interface ForEachEntry {
  key: Value;
  value: Value;
  /** The index or the key; the index if the key is sensitive. */
  label: string;
}

/** The entries of a list, or of a map in the order of its keys. */
export function toEntries(value: Value, budget: Budget): Result<ForEachEntry[] | 'unknown'> {
  const inner = unseal(value);
  const sensitive = value instanceof Sensitive;
  if (isUnknown(inner)) return { kind: 'value', value: 'unknown' };
  const run = new Run(budget);
  try {
    if (!(inner instanceof List || inner instanceof MapValue)) expected('a list or a map', inner);
    const size = inner instanceof List ? inner.size : run.unsortedKeys(inner).length;
    if (size > LIMITS.forEachEntries) exceed(`forEach may have at most ${LIMITS.forEachEntries} entries`);
    const pairs =
      inner instanceof List
        ? run.items(inner).map((item, index) => [BigInt(index), item] as const)
        : run.keys(inner).map((key) => [key, run.field(inner, key)] as const);
    const entries = pairs.map(([key, item], index) => ({
      key: sealIf(sensitive, key),
      value: sealIf(sensitive, item),
      label: sensitive ? String(index) : keyText(key),
    }));
    return { kind: 'value', value: entries };
  } catch (thrown) {
    return haltOf(thrown, []);
  } finally {
    run.finish();
  }
}
