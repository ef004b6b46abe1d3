import { UNKNOWN_TEXT } from '../json.ts';
import type { List, MapValue } from './collections.ts';

/** A value that a function may look at. An int is a bigint, and a double is a number. */
export type Plain = null | boolean | bigint | number | string | Uint8Array | Uint | List | MapValue | Optional | Opaque;

/** A value as it is passed around. `Run.open` makes it plain, and notes what that involved. */
export type Value = Plain | Marker | Sensitive;

export class Uint {
  readonly value: bigint;

  constructor(value: bigint) {
    this.value = value;
  }

  get type(): string {
    return 'uint';
  }
}

export class Optional {
  readonly value: Value | undefined;

  constructor(value: Value | undefined) {
    this.value = value;
  }

  get type(): string {
    return 'optional_type';
  }
}

export const NONE = new Optional(undefined);

/** A value with no parts, such as a timestamp or an IP address. In a result it is its text. */
export abstract class Opaque {
  abstract get type(): string;
  abstract get text(): string;

  /** The same for exactly the values of this type that are equal. */
  get identity(): string {
    return this.text;
  }
}

export class TypeValue extends Opaque {
  readonly #name: string;

  constructor(name: string) {
    super();
    this.#name = name;
  }

  get type(): string {
    return 'type';
  }

  get text(): string {
    return this.#name;
  }
}

/** Sensitive as a whole: its type, its keys, its size and everything in it. */
export class Sensitive {
  readonly inner: Plain | Marker;

  constructor(inner: Plain | Marker) {
    this.inner = inner;
  }
}

/** Stands where a value would be: one that is not known yet, is null for a reason, or cannot be read. */
export class Marker {
  readonly kind: 'unknown' | 'null' | 'unreadable';
  /** What a result shows for it, why it is null, or why it cannot be read. */
  readonly note: string;

  constructor(kind: Marker['kind'], note: string) {
    this.kind = kind;
    this.note = note;
  }

  get type(): string {
    return this.kind === 'null' ? 'null_type' : this.kind;
  }
}

export const UNKNOWN = new Marker('unknown', UNKNOWN_TEXT);

/** Null, and selecting from it is an error that says why. */
export function nullBecause(why: string): Value {
  return new Marker('null', why);
}

export function isUnknown(value: Value): boolean {
  return value instanceof Marker && value.kind === 'unknown';
}

export function isNull(value: Value): boolean {
  return value === null || (value instanceof Marker && value.kind === 'null');
}

function seal(value: Value): Sensitive {
  return value instanceof Sensitive ? value : new Sensitive(value);
}

export function sealIf(sensitive: boolean, value: Value): Value {
  return sensitive ? seal(value) : value;
}

/** Whoever calls this must seal what they compute from it. */
export function unseal(value: Value): Plain | Marker {
  return value instanceof Sensitive ? value.inner : value;
}

export function typeName(value: Value): string {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return 'double';
  if (value === null) return 'null_type';
  if (value instanceof Uint8Array) return 'bytes';
  return value instanceof Sensitive ? typeName(value.inner) : value.type;
}
