import { plainText } from '@stackwire/engine/manifest';
import { formatPath, hasUnknownKeys, isJsonObject, own, sameJson, type Json, type Path } from '@stackwire/expr/json';

/** One value that comes, goes or changes. */
export interface Difference {
  path: Path;
  /** The path as users write it: `spec.containers[name=app].image`. */
  field: string;
  before: Json | undefined;
  after: Json | undefined;
}

type Child = [at: string | number, step: string, before: Json | undefined, after: Json | undefined];

/** The leaves that differ. Lists of named items pair by name, so that an insertion is one difference. */
export function differences(
  before: Json | undefined,
  after: Json | undefined,
  path: Path = [],
  field = '',
): Difference[] {
  const children = pair(before, after);
  if (children === undefined || children.length === 0) {
    const same = (before === undefined) === (after === undefined) && sameJson(before, after);
    return same ? [] : [{ path, field: field.replace(/^\./, ''), before, after }];
  }
  return children.flatMap(([at, step, was, is]) => differences(was, is, [...path, at], field + step));
}

function pair(before: Json | undefined, after: Json | undefined): Child[] | undefined {
  const [oldMap, newMap] = [before === undefined ? {} : before, after === undefined ? {} : after];
  if (isJsonObject(oldMap) && isJsonObject(newMap)) {
    // Where some keys are unknown, one that is missing may be among them.
    const keys = [...new Set([...(hasUnknownKeys(newMap) ? [] : Object.keys(oldMap)), ...Object.keys(newMap)])].sort();
    return keys.map((key) => [key, formatPath([key]).replace(/^(?!\[)/, '.'), own(oldMap, key), own(newMap, key)]);
  }
  const [oldList, newList] = [before === undefined ? [] : before, after === undefined ? [] : after];
  if (!Array.isArray(oldList) || !Array.isArray(newList)) return undefined;
  if (![...oldList, ...newList].some(isJsonObject)) return undefined;
  return pairByName(oldList, newList) ?? pairByPosition(oldList, newList);
}

function pairByPosition(before: Json[], after: Json[]): Child[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, at) => [
    at,
    `[${at}]`,
    before[at],
    after[at],
  ]);
}

/** Undefined unless every item has a name of its own, and those that stay keep their order. */
function pairByName(before: Json[], after: Json[]): Child[] | undefined {
  const byName = (items: Json[]): Map<string | undefined, Json> =>
    new Map(items.map((item) => [plainText(own(item, 'name')), item]));
  const [was, is] = [byName(before), byName(after)];
  if (was.has(undefined) || is.has(undefined) || was.size < before.length || is.size < after.length) return undefined;
  const staying = [...is.keys()].filter((name) => was.has(name));
  if ([...was.keys()].filter((name) => is.has(name)).some((name, at) => name !== staying[at])) return undefined;
  const names = [...new Set([...is.keys(), ...was.keys()])];
  return names.map((name, at) => [at, `[name=${name}]`, was.get(name), is.get(name)]);
}
