import { hasUnknown, Unknown, type JsonObject } from '@stackwire/expr/json';

/**
 * `toEnv` gives an unknown value the one key `DB`, though it may be a map that comes to `DB_HOST` and `DB_PORT`.
 * Where the map had such keys before, they stand in its place, each unknown.
 */
export function withFlattenedKeys(before: readonly string[], after: JsonObject): JsonObject {
  const had = new Set(before);
  const isNew = (key: string): boolean => !had.has(key) && Object.hasOwn(after, key) && hasUnknown(after[key]);
  const stemOf = (key: string): string | undefined =>
    key
      .matchAll(/_/g)
      .map(({ index }) => key.slice(0, index))
      .find(isNew);
  const flattened = before.filter((key) => !Object.hasOwn(after, key) && stemOf(key) !== undefined);
  const stems = new Set(flattened.map(stemOf));
  const others = Object.entries(after).filter(([key]) => !stems.has(key));
  return Object.fromEntries([...others, ...flattened.map((key) => [key, new Unknown()])]);
}
