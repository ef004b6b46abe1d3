import { canonicalJson, own, type Json, type JsonObject } from '@stackwire/expr/json';

/** Each key that may be left out doubles the ways to write an item. */
const MOST_DEFAULTED = 5;

/** The first position of each identity in a list. */
type Index = Map<string, number>;

/** Each item of a list may be looked for, so a search through it for each would be quadratic. */
const indexes = new WeakMap<Json[], Map<string, Index>>();

function indexOf(list: Json[], name: string, identify: (item: Json) => Json): Index {
  const known = indexes.get(list) ?? new Map<string, Index>();
  const index =
    known.get(name) ?? new Map(list.map((item, at) => [canonicalJson(identify(item)), at] as const).toReversed());
  indexes.set(list, known.set(name, index));
  return index;
}

/** Where an equal item is. The list must not change afterwards. */
export function positionOf(list: Json[], item: Json): number | undefined {
  return indexOf(list, '', (other) => other).get(canonicalJson(item));
}

/** Where the item with these keys is, or else one that leaves some to their default, such as a port's protocol. */
export function positionByKeys(list: Json[], keys: JsonObject): number | undefined {
  const fields = Object.keys(keys);
  const index = indexOf(list, canonicalJson(fields), (item) => fields.map((field) => own(item, field) ?? null));
  const spellings = Object.values(keys)
    .slice(0, MOST_DEFAULTED)
    .reduce<Json[][]>(
      (found, _, at) => [...found, ...found.map((spelling) => spelling.with(at, null))],
      [Object.values(keys)],
    );
  return spellings.map((spelling) => index.get(canonicalJson(spelling))).find((at) => at !== undefined);
}
