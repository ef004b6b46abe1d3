import { isJsonObject, own, type JsonObject } from '@stackwire/expr/json';

/** As in Helm, a null over a value that was kept removes its key, which the next template may not know. */
export function withoutRemoved(params: JsonObject, kept: JsonObject): JsonObject {
  const entries = Object.entries(params).flatMap(([key, value]) => {
    const before = own(kept, key) ?? null;
    if (value === null && before !== null) return [];
    return [[key, isJsonObject(value) && isJsonObject(before) ? withoutRemoved(value, before) : value] as const];
  });
  return Object.fromEntries(entries);
}
