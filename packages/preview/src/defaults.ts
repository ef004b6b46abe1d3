import { childSchema, isAtomic, itemIdentity, mergeKeys, type Schema } from '@stackwire/api/kubernetes';
import { Budget, compileExpression } from '@stackwire/expr';
import { isJsonObject, own, sameJson, stringifyJson, Unknown, type Json } from '@stackwire/expr/json';
import { withFlattenedKeys } from './flattened.ts';

/**
 * A write that no dry run has tried, allowing for what the API server would add. A field that an atomic value loses may
 * be a default that comes back, so it is unknown. A quantity that is only spelled another way stays as it is.
 */
export function allowForDefaults(before: Json | undefined, after: Json, schema?: Schema, inAtomic = false): Json {
  if (before === undefined || sameJson(before, after)) return after;
  const atomic = inAtomic || isAtomic(after, schema);
  if (Array.isArray(before) && Array.isArray(after)) {
    const identity = (item: Json, at: number): string | number =>
      atomic ? at : itemIdentity(item, mergeKeys(schema), schema);
    const items = new Map(before.map((item, at) => [identity(item, at), item]));
    return after.map((item, at) => allowForDefaults(items.get(identity(item, at)), item, schema?.items, atomic));
  }
  if (isJsonObject(before) && isJsonObject(after)) {
    const lost = atomic && schema?.properties ? Object.keys(before).filter((key) => !Object.hasOwn(after, key)) : [];
    const kept = Object.entries(withFlattenedKeys(Object.keys(before), after)).map(([key, value]) => [
      key,
      allowForDefaults(own(before, key), value, childSchema(schema, key), atomic),
    ]);
    return Object.fromEntries([...kept, ...lost.map((key) => [key, new Unknown()])]);
  }
  // Of Kubernetes' own types, only a quantity and a port may be either a number or a string.
  return schema && 'oneOf' in schema && sameQuantity(before, after) ? before : after;
}

function sameQuantity(...values: [Json, Json]): boolean {
  const comparison = values.map((value) => `quantity(string(${stringifyJson(value)}))`).join(' == ');
  const result = compileExpression(comparison, { variables: new Set() }).evaluate(() => undefined, new Budget());
  return result.kind === 'value' && result.value === true;
}

/** A built-in kind does not store an empty map or list. */
export function withoutEmpty(value: Json, schema: Schema | undefined): Json {
  if (Array.isArray(value)) return value.map((item) => withoutEmpty(item, schema?.items));
  if (!isJsonObject(value) || !schema?.properties) return value;
  const fields = Object.entries(value).flatMap(([key, field]) => {
    const child = childSchema(schema, key);
    const isEmpty = sameJson(field, child?.additionalProperties ? {} : []);
    return isEmpty ? [] : [[key, withoutEmpty(field, child)]];
  });
  return Object.fromEntries(fields);
}
