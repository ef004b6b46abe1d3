import { childSchema, itemIdentity, mergeKeys, type Schema } from '@stackwire/api/kubernetes';
import { isJsonObject, own, sameJson, setOwn, type Json, type JsonObject } from '@stackwire/expr/json';
import { descend, plainText, reachesEnd, type PathPattern, type Step } from './path-pattern.ts';

type Patterns = readonly PathPattern[];

/** Merges an overlay over a manifest, or gives the first path that it would change without being allowed to. */
export function applyOverlay(
  manifest: JsonObject,
  overlay: JsonObject,
  allow: Patterns,
  schema: Schema,
): { merged: JsonObject } | { denied: PathPattern } {
  const merged = mergeMaps(manifest, overlay, allow, schema);
  const denied = firstDenied(manifest, merged, allow, schema);
  return denied === undefined ? { merged } : { denied };
}

/** The merge alone, with nothing denied. */
export function mergeOver<T extends JsonObject>(base: T, partial: JsonObject, schema: Schema | undefined): T {
  return mergeMaps(base, partial, [], schema) as T;
}

function merge(base: Json | undefined, overlay: Json, allow: Patterns, schema: Schema | undefined): Json {
  if (isJsonObject(overlay)) return mergeMaps(isJsonObject(base) ? base : {}, overlay, allow, schema);
  const keys = keysOf(schema, allow);
  if (!Array.isArray(overlay) || !Array.isArray(base) || keys.length === 0) return overlay;
  const merged = [...base];
  const positions = new Map(base.map((item, index) => [itemIdentity(item, keys, schema), index]));
  for (const item of overlay) {
    const identity = itemIdentity(item, keys, schema);
    const index = positions.get(identity) ?? merged.length;
    positions.set(identity, index);
    merged[index] = merge(merged[index], item, descend(allow, index, item), schema?.items);
  }
  return merged;
}

/** As in a merge patch, null removes a key. */
function mergeMaps(base: JsonObject, overlay: JsonObject, allow: Patterns, schema: Schema | undefined): JsonObject {
  const merged = { ...base };
  for (const [key, value] of Object.entries(overlay)) {
    if (value === null) delete merged[key];
    else setOwn(merged, key, merge(own(base, key), value, descend(allow, key, value), childSchema(schema, key)));
  }
  return merged;
}

/** Many CRDs declare no merge keys. An allowed path such as `containers[name=app]` then supplies one. */
function keysOf(list: Schema | undefined, allow: Patterns): string[] {
  const declared = mergeKeys(list);
  if (declared.length > 0) return declared;
  return allow.flatMap(([step]) => (typeof step === 'object' && 'field' in step ? [step.field] : [])).slice(0, 1);
}

function firstDenied(
  before: Json | undefined,
  after: Json | undefined,
  allow: Patterns,
  schema: Schema | undefined,
): PathPattern | undefined {
  if (before === after || reachesEnd(allow)) return undefined;
  const children = pairChildren(before, after, keysOf(schema, allow)[0]);
  if (children === undefined) return sameJson(before, after) ? undefined : [];
  // An empty map can mean something (`emptyDir: {}`), unless it is only on the way to an allowed path.
  if (children.length === 0 && allow.length === 0 && (before === undefined) !== (after === undefined)) return [];
  for (const { at, step, was, is } of children) {
    const inner = descend(allow, at, was ?? is);
    const denied = firstDenied(was, is, inner, childSchema(schema, at));
    if (denied !== undefined) return [step, ...denied];
  }
  return undefined;
}

interface Pair {
  at: string | number;
  step: Step;
  was: Json | undefined;
  is: Json | undefined;
}

/** Merging keeps items in place, so lists pair by position. Undefined if the two are not of one shape. */
function pairChildren(
  before: Json | undefined,
  after: Json | undefined,
  field: string | undefined,
): Pair[] | undefined {
  const [oldMap, newMap] = [before ?? {}, after ?? {}];
  if (isJsonObject(oldMap) && isJsonObject(newMap)) {
    const keys = new Set([...Object.keys(oldMap), ...Object.keys(newMap)]);
    return [...keys].map((key) => ({ at: key, step: { key }, was: own(oldMap, key), is: own(newMap, key) }));
  }
  const [oldList, newList] = [before ?? [], after ?? []];
  if (!Array.isArray(oldList) || !Array.isArray(newList)) return undefined;
  return Array.from({ length: Math.max(oldList.length, newList.length) }, (_, index) => {
    const value = field && plainText(own(oldList[index] ?? newList[index], field));
    const step = field && value ? { field, value } : { index };
    return { at: index, step, was: oldList[index], is: newList[index] };
  });
}
