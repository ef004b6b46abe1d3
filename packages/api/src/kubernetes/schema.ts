import { canonicalJson, own, type Json } from '@stackwire/expr/json';

/** OpenAPI v3 with references resolved, so a recursive kind is a cyclic structure. */
export interface Schema {
  type?: string;
  default?: Json;
  nullable?: boolean;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-embedded-resource'?: boolean;
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-patch-merge-key'?: string;
  /** Not OpenAPI. At the root of a kind that a CRD defines: the condition types that its printer columns show. */
  crd?: { printedConditions: string[] };
}

export function childSchema(schema: Schema | undefined, key: string | number): Schema | undefined {
  if (typeof key === 'number') return schema?.items;
  if (schema?.properties !== undefined && Object.hasOwn(schema.properties, key)) return schema.properties[key];
  return typeof schema?.additionalProperties === 'object' ? schema.additionalProperties : undefined;
}

/** Whether a value holds only what the API server fills in: `given` by a default further up, or by those within. */
export function isDefaulted(value: Json | undefined, schema: Schema | undefined, given = schema?.default): boolean {
  if (typeof value !== 'object' || value === null || typeof given !== 'object') return value === given;
  if (!Array.isArray(value)) {
    return Object.entries(value).every(([key, field]) => isDefaulted(field, childSchema(schema, key), own(given, key)));
  }
  const items = Array.isArray(given) ? given : [];
  return value.length === items.length && value.every((item, index) => isDefaulted(item, schema?.items, items[index]));
}

/** The only keys that a value of this schema can have; undefined if it can have others. */
export function closedKeys(schema: Schema | undefined): string[] | undefined {
  if (schema?.properties === undefined || schema.additionalProperties) return undefined;
  if (schema['x-kubernetes-preserve-unknown-fields'] || schema['x-kubernetes-embedded-resource']) return undefined;
  return Object.keys(schema.properties);
}

/** The first field of a chain of selections that the schema rules out: its position, and the keys allowed there. */
export function impossibleField(
  schema: Schema | undefined,
  fields: readonly (string | number)[],
): { index: number; allowed: string[] } | undefined {
  let current = schema;
  for (const [index, field] of fields.entries()) {
    const allowed = closedKeys(current);
    if (typeof field === 'string' && allowed?.includes(field) === false) return { index, allowed };
    current = childSchema(current, field);
  }
  return undefined;
}

/** The fields that tell a list's items apart; none for a list that is replaced whole. */
export function mergeKeys(list: Schema | undefined): string[] {
  const patchKey = list?.['x-kubernetes-patch-merge-key'];
  return list?.['x-kubernetes-list-map-keys'] ?? (patchKey === undefined ? [] : [patchKey]);
}

/** Gives list items the same text exactly when they agree on the keys, a key left out counting as its default. */
export function itemIdentity(item: Json, keys: readonly string[], list: Schema | undefined): string {
  return canonicalJson(keys.map((key) => own(item, key) ?? childSchema(list?.items, key)?.default ?? null));
}

/** Whether server-side apply takes the list or map as one field. */
export function isAtomic(value: Json, schema: Schema | undefined): boolean {
  if (!Array.isArray(value)) return schema?.['x-kubernetes-map-type'] === 'atomic';
  return schema?.['x-kubernetes-list-type'] === 'atomic' || mergeKeys(schema).length === 0;
}

export interface KindSchema {
  schema: Schema;
  /** Defined by a CRD. */
  custom: boolean;
}
