import {
  ApiError,
  childSchema,
  isAtomic,
  mergeKeys,
  objectAt,
  objectsAt,
  textAt,
  type KubeObject,
  type Schema,
  type StatusCause,
} from '@stackwire/api/kubernetes';
import {
  fieldsOwnedBy,
  isApplyBy,
  leavesOf,
  mergeOver,
  setOf,
  setsField,
  valueOfField,
  withoutFields,
  type Field,
} from '@stackwire/engine/manifest';
import {
  canonicalJson,
  hasUnknown,
  own,
  parseJson,
  sameJson,
  stringifyJson,
  Unknown,
  type Json,
  type JsonObject,
} from '@stackwire/expr/json';
import { substanceOf } from './change.ts';

/**
 * Server-side apply, for when the API server cannot be asked: it has no such object yet, or not as it would be by then.
 * It adds no defaults. Without `force`, it refuses a conflict as the API server does.
 */
export function serverSideApply(
  live: KubeObject | null,
  manifest: KubeObject,
  { manager, force, schema }: { manager: string; force: boolean; schema: Schema },
): KubeObject {
  const fields = fieldsSetBy(substanceOf(manifest), schema);
  const entry = {
    manager,
    operation: 'Apply',
    apiVersion: manifest.apiVersion,
    fieldsType: 'FieldsV1',
    fieldsV1: setOf(fields),
  };
  if (live === null) return withEntries(manifest, [entry]);

  const changed = new Set(fields.filter((field) => !field.endsWith('"."]') && differs(manifest, live, field)));
  const others = objectsAt(live, 'metadata', 'managedFields').filter((other) => !isApplyBy(other, manager));
  const owned = others.map((other) => ({ other, leaves: leavesOf(objectAt(other, 'fieldsV1')) }));
  // Whoever applied an empty map owns it whole, until the object has one.
  for (const field of owned.flatMap(({ leaves }) => leaves)) {
    if (valueOfField(live, field) === undefined && setsField(manifest, field) && differs(manifest, live, field)) {
      changed.add(field);
    }
  }
  const causes = owned.flatMap(({ other, leaves }) =>
    leaves.filter((field) => changed.has(field)).map((field) => conflict(field, textAt(other, 'manager'))),
  );
  if (causes.length > 0 && !force) {
    throw ApiError.fromStatus(409, { message: 'Apply failed with conflicts', details: { causes } });
  }

  const shared = new Set(owned.flatMap(({ leaves }) => leaves));
  const dropped = leavesOf(fieldsOwnedBy(live, manager)).filter(
    (field) => !shared.has(field) && !setsField(manifest, field),
  );
  const atomicMaps = [...changed].filter((field) => Object.keys(objectAt(valueOfField(manifest, field))).length > 0);
  const merged = mergeOver(withoutFields(live, [...dropped, ...atomicMaps]), manifest, schema);
  const kept = owned.map(({ other, leaves }) => ({
    ...other,
    fieldsV1: setOf(leaves.filter((field) => !changed.has(field))),
  }));
  return withEntries(merged, [...kept, entry]);
}

function withEntries(object: KubeObject, managedFields: JsonObject[]): KubeObject {
  return { ...object, metadata: { ...object.metadata, managedFields } } as KubeObject;
}

/** An unknown value may turn out to be the live one, and so does an empty map. */
function differs(manifest: KubeObject, live: KubeObject, field: Field): boolean {
  const [wanted, actual] = [valueOfField(manifest, field), valueOfField(live, field)];
  return !hasUnknown(wanted) && !hasUnknown(actual) && !sameJson(wanted, {}) && !sameJson(wanted, actual);
}

/** The leaves of the `fieldsV1` that an apply of this value would get. */
function fieldsSetBy(value: Json, schema: Schema | undefined, above: string[] = []): Field[] {
  if (typeof value !== 'object' || value === null || value instanceof Unknown || isAtomic(value, schema)) {
    return [JSON.stringify(above)];
  }
  if (Array.isArray(value)) {
    return value.flatMap((item) => {
      const keys = mergeKeys(schema).map((key) => [key, own(item, key) ?? childSchema(schema?.items, key)?.default]);
      const at = [...above, `k:${canonicalJson(Object.fromEntries(keys))}`];
      return [JSON.stringify([...at, '.']), ...fieldsSetBy(item, schema?.items, at)];
    });
  }
  const identifies = (key: string): boolean => above.join() === 'f:metadata' && (key === 'name' || key === 'namespace');
  const children = Object.entries(value).filter(([key]) => !identifies(key));
  if (children.length === 0 && above.length > 0 && above.join() !== 'f:metadata') return [JSON.stringify(above)];
  return children.flatMap(([key, child]) => fieldsSetBy(child, childSchema(schema, key), [...above, `f:${key}`]));
}

function conflict(field: Field, manager: string | undefined): StatusCause {
  const steps = (JSON.parse(field) as string[]).map((step) => {
    if (!step.startsWith('k:')) return `.${step.slice(2)}`;
    const keys = Object.entries(parseJson(step.slice(2)) as JsonObject);
    return `[${keys.map(([key, value]) => `${key}=${stringifyJson(value)}`).join(',')}]`;
  });
  return { reason: 'FieldManagerConflict', field: steps.join(''), message: `conflict with "${manager}"` };
}
