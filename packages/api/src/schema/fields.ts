import type { Json, StoredJson, StoredJsonObject } from '@stackwire/expr/json';
import * as Type from 'typebox/type';

/** One validation rule, in CEL for the API server and as a predicate for checks with no cluster. */
export interface Rule {
  rule: string;
  message: string;
  /** The field at fault, such as `.when`, where that is not the one that carries the rule. */
  fieldPath?: string;
  /** Absent on a rule that compares with the stored object. */
  holds?: (self: Json) => boolean;
}

/** The part of OpenAPI that our kinds use. */
export interface Schema {
  type?: 'object' | 'array' | 'string' | 'integer' | 'boolean';
  description?: string;
  default?: Json;
  nullable?: boolean;
  format?: string;
  enum?: readonly string[];
  pattern?: string;
  /** The pattern in words. Ours: it is left out of the CRD. */
  patternErrorMessage?: string;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  required?: readonly string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  'x-kubernetes-preserve-unknown-fields'?: true;
  'x-kubernetes-map-type'?: 'atomic';
  'x-kubernetes-list-type'?: 'atomic' | 'map';
  'x-kubernetes-list-map-keys'?: readonly string[];
  'x-kubernetes-validations'?: readonly Rule[];
}

export const optional = Type.Optional;

/** Server-side apply replaces such a map whole, and keeps one short managedFields entry for it. */
export const ATOMIC = { 'x-kubernetes-map-type': 'atomic' } satisfies Schema;
/** Makes the API server refuse a repeated name, at no cost in CEL. */
export const BY_NAME = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] } satisfies Schema;

export function text(description: string, more: Schema = {}): Type.TUnsafe<string> {
  return Type.Unsafe({ type: 'string', description, ...more });
}

export function flag(description: string): Type.TUnsafe<boolean> {
  return Type.Unsafe({ type: 'boolean', description });
}

export function integer(description: string, more: Schema = {}): Type.TUnsafe<number> {
  return Type.Unsafe({ type: 'integer', format: 'int64', description, ...more });
}

export function choice<const T extends string>(
  description: string,
  values: readonly T[],
  more: Schema = {},
): Type.TUnsafe<T> {
  return Type.Unsafe({ type: 'string', description, enum: values, ...more });
}

export function object<T extends Type.TProperties>(
  description: string,
  properties: T,
  more: Schema = {},
): Type.TObject<T> {
  return Type.Object(properties, { description, ...more });
}

export function list<T extends Type.TSchema>(description: string, items: T, more: Schema = {}): Type.TArray<T> {
  return Type.Array(items, { description, 'x-kubernetes-list-type': 'atomic', ...more });
}

export function mapOf<T extends Type.TSchema>(
  description: string,
  values: T,
): Type.TUnsafe<Record<string, Type.Static<T>>> {
  return Type.Unsafe({ type: 'object', description, additionalProperties: values });
}

/** Any JSON. It has no type in the CRD, so that one `${...}` string may stand for a map or a list. */
export function anything(description: string, more: Schema = {}): Type.TUnsafe<StoredJson> {
  return Type.Unsafe({ description, 'x-kubernetes-preserve-unknown-fields': true, ...more });
}

/** Any JSON object. Were it not atomic, server-side apply would store `{}` as null. */
export function freeForm(description: string): Type.TUnsafe<StoredJsonObject> {
  return Type.Unsafe({ type: 'object', description, 'x-kubernetes-preserve-unknown-fields': true, ...ATOMIC });
}

export function rules(...all: Rule[]): Schema {
  return { 'x-kubernetes-validations': all };
}
