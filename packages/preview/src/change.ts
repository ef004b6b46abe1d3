import { refOf, type KubeObject, type ObjectRef } from '@stackwire/api/kubernetes';
import { sameJson, type JsonObject } from '@stackwire/expr/json';

/** What would become of one object. */
export interface Change {
  /** `retain` leaves the object as it is; `release` takes a patch's fields off it. */
  action: 'create' | 'update' | 'replace' | 'unchanged' | 'delete' | 'retain' | 'release';
  ref: ObjectRef;
  before: KubeObject | null;
  after: KubeObject | null;
  /** The object may not be read, so `before` only stands in for it. */
  unreadable?: boolean;
}

const BOOKKEEPING = ['creationTimestamp', 'generation', 'managedFields', 'resourceVersion', 'uid'];

/** The object without what the API server changes by itself. */
export function substanceOf(object: KubeObject): JsonObject {
  const { apiVersion: _, kind: __, status: ___, metadata, ...body } = object;
  const kept = Object.entries(metadata).filter(([field]) => !BOOKKEEPING.includes(field));
  return { ...body, metadata: Object.fromEntries(kept) } as JsonObject;
}

export function sameSubstance(a: KubeObject | null, b: KubeObject | null): boolean {
  return sameJson(a && substanceOf(a), b && substanceOf(b));
}

export function changeOf(before: KubeObject | null, after: KubeObject): Change {
  const action = before === null ? 'create' : sameSubstance(before, after) ? 'unchanged' : 'update';
  return { action, ref: refOf(after), before, after };
}
