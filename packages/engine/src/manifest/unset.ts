import {
  childSchema,
  groupKindOf,
  groupOf,
  type KindSchema,
  type KubeObject,
  type Schema,
} from '@stackwire/api/kubernetes';
import { isJsonObject, type Json } from '@stackwire/expr/json';

/** The manifest without what it leaves to the cluster: blank keys, and the rules of an aggregated ClusterRole. */
export function withoutUnset(manifest: KubeObject, { schema, custom }: KindSchema): KubeObject {
  const builtIn = !custom && /^[^.]*$|\.k8s\.io$/.test(groupOf(manifest.apiVersion));
  const filled = withoutBlanks(manifest, schema, builtIn) as KubeObject;
  const aggregated = groupKindOf(filled) === 'ClusterRole.rbac.authorization.k8s.io' && 'aggregationRule' in filled;
  if (!aggregated || !('rules' in filled)) return filled;
  const { rules: _, ...rest } = filled;
  return rest as KubeObject;
}

/** Gives the same value, and no copy, if it has no blank key. */
function withoutBlanks(value: Json, schema: Schema | undefined, builtIn: boolean): Json {
  if (isAnyJson(schema, builtIn) && schema?.properties === undefined) return value;
  if (Array.isArray(value)) {
    if (schema?.items === undefined && hasFreeChildren(schema, builtIn)) return value;
    const items = value.map((item) => withoutBlanks(item, schema?.items, builtIn));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isJsonObject(value)) return value;
  const given = Object.entries(value);
  const kept = given.flatMap(([key, child]): [string, Json][] => {
    const inner = childSchema(schema, key);
    if (inner === undefined && hasFreeChildren(schema, builtIn)) return [[key, child]];
    if (child !== null) return [[key, withoutBlanks(child, inner, builtIn)]];
    return inner?.nullable || isAnyJson(inner, builtIn) ? [[key, null]] : [];
  });
  const same = kept.length === given.length && kept.every(([key, child]) => child === value[key]);
  return same ? value : Object.fromEntries(kept);
}

/** A quantity and an int-or-string have no type either, but list their alternatives. */
function isAnyJson(schema: Schema | undefined, builtIn: boolean): boolean {
  if (schema === undefined || schema.type !== undefined || schema['x-kubernetes-int-or-string']) return false;
  return builtIn ? !('oneOf' in schema) : schema['x-kubernetes-preserve-unknown-fields'] === true;
}

/** With no cluster, the schema of a built-in kind is open only because most of it is not known. */
function hasFreeChildren(schema: Schema | undefined, builtIn: boolean): boolean {
  if (builtIn) return schema?.type === 'object' && !schema.properties && !schema.additionalProperties;
  return schema?.['x-kubernetes-preserve-unknown-fields'] === true || schema?.additionalProperties === true;
}
