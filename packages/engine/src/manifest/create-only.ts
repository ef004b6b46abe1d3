import { childSchema, isAtomic, itemIdentity, mergeKeys, type Schema } from '@stackwire/api/kubernetes';
import { isJsonObject, own, type Json, type JsonObject } from '@stackwire/expr/json';
import { descend, reachesEnd, type PathPattern } from './path-pattern.ts';

/**
 * The manifest for an update, without its create-only paths. Inside an atomic list or map, leaving a value out would
 * erase it, so there the live value is repeated. A part that the live object does not have yet is being created.
 */
export function leaveToOthers(
  manifest: JsonObject,
  live: JsonObject,
  paths: readonly PathPattern[],
  schema: Schema,
): JsonObject {
  return rewrite(manifest, live, paths, schema, false) as JsonObject;
}

function rewrite(
  wanted: Json,
  live: Json | undefined,
  paths: readonly PathPattern[],
  schema: Schema | undefined,
  insideAtomic: boolean,
): Json | undefined {
  if (reachesEnd(paths)) return insideAtomic ? live : undefined;
  if (paths.length === 0 || live === undefined) return wanted;
  const atomic = insideAtomic || isAtomic(wanted, schema);
  const rewriteChild = (at: string | number, child: Json, liveChild: Json | undefined): Json | undefined =>
    rewrite(child, liveChild, descend(paths, at, child), childSchema(schema, at), atomic);

  if (isJsonObject(wanted)) {
    const entries = Object.entries(wanted).map(([key, child]) => [key, rewriteChild(key, child, own(live, key))]);
    return Object.fromEntries(entries.filter(([, child]) => child !== undefined)) as JsonObject;
  }
  if (!Array.isArray(wanted) || !Array.isArray(live)) return wanted;
  const declared = mergeKeys(schema);
  const keys = declared.length === 0 && wanted.every((item) => own(item, 'name') !== undefined) ? ['name'] : declared;
  const byIdentity = new Map(live.map((item) => [itemIdentity(item, keys, schema), item]));
  return wanted
    .map((item, index) => {
      const liveItem = keys.length === 0 ? live[index] : byIdentity.get(itemIdentity(item, keys, schema));
      return liveItem === undefined ? item : rewriteChild(index, item, liveItem);
    })
    .filter((item) => item !== undefined);
}
