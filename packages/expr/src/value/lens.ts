import { hasUnknownKeys, Unknown, type Json, type JsonObject } from '../json.ts';
import { List, MapValue, type Key } from './collections.ts';
import { Marker, sealIf, UNKNOWN, type Value } from './value.ts';

/** The host's answer when something cannot be had yet. The cause comes back in the halt. */
export class Blocked {
  readonly cause: unknown;

  constructor(cause: unknown) {
    this.cause = cause;
  }
}

/** How the host describes its data. It is consulted only along what an expression touches. */
export interface Lens {
  /** For the host, which gets the lens back in a halt. */
  label?: string;
  /** This value and all under it, keys and shape too. */
  sensitive?: boolean;
  /** A whole number here is a double. */
  double?: boolean;
  /** Any use of this value is an error with this message. */
  unreadable?: string;
  child?(key: string | number): Lens | undefined;
  /** Asked before a plain `x.key` or `x['key']`. Anything but undefined blocks, with that as the cause. */
  guard?(key: string): unknown;
  /** Asked when a key is absent; true makes it unknown. `optional` is set under `.?`, `[?]`, `has()` and `in`. */
  pending?(key: string | number, optional: boolean): boolean;
  /** Only on a whole Kubernetes object. It answers undefined if that is not known yet. */
  isReady?: (() => boolean | undefined) | undefined;
  /** A method throws a TypeError, whose message is shown, on bad arguments. */
  methods?: Record<string, (args: readonly Json[]) => Json | Blocked>;
}

/** Takes constant time: the JSON is read as it is used, and must not change afterwards. */
export function fromJson(json: Json, lens?: Lens): Value {
  if (lens === undefined) return convert(json, lens);
  const value = lens.unreadable === undefined ? convert(json, lens) : new Marker('unreadable', lens.unreadable);
  return sealIf(lens.sensitive === true, value);
}

function convert(json: Json, lens: Lens | undefined): Value {
  if (typeof json === 'number') return Number.isSafeInteger(json) && !lens?.double ? BigInt(json) : json;
  if (typeof json === 'bigint') return lens?.double ? Number(json) : json;
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return new JsonList(json, lens);
  if (json instanceof Unknown) return new Marker('unknown', json.toJSON());
  return hasUnknownKeys(json) ? UNKNOWN : new JsonMap(json, lens);
}

class JsonList extends List {
  readonly #json: Json[];

  constructor(json: Json[], lens: Lens | undefined) {
    super();
    this.lens = lens;
    this.#json = json;
  }

  get size(): number {
    return this.#json.length;
  }

  at(index: number): Value {
    return fromJson(this.#json[index] ?? null, this.lens?.child?.(index));
  }
}

class JsonMap extends MapValue {
  readonly #json: JsonObject;

  constructor(json: JsonObject, lens: Lens | undefined) {
    super();
    this.lens = lens;
    this.#json = json;
  }

  get(key: Key): Value | undefined {
    if (typeof key !== 'string' || !Object.hasOwn(this.#json, key)) return undefined;
    const json = this.#json[key];
    return json === undefined ? undefined : fromJson(json, this.lens?.child?.(key));
  }

  keys(): readonly Key[] {
    return Object.keys(this.#json).filter((key) => this.#json[key] !== undefined);
  }
}
