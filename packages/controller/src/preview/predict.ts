import { isSecret, objectAt, refOf, type KubeObject, type Schema } from '@stackwire/api/kubernetes';
import type { Write } from '@stackwire/engine';
import {
  encodeData,
  fieldsOfOthers,
  fieldsOwnedBy,
  fillGenerated,
  leavesOf,
  mergeOver,
  setsField,
  withoutFields,
} from '@stackwire/engine/manifest';
import { UNKNOWN_TEXT } from '@stackwire/expr';
import { sameJson, stringifyJson, type Json } from '@stackwire/expr/json';
import type { Change } from './ground.ts';

export const hasUnknown = (value: unknown): boolean => stringifyJson(value).includes(UNKNOWN_TEXT);

/** What would be sent, with placeholders for generated values. In a Secret a placeholder is encoded like any value. */
export function manifestToSend({ manifest, options }: Write, current: KubeObject | null): KubeObject {
  if (!isSecret(manifest)) return manifest;
  const filled = fillGenerated(manifest, options.generate, current, () => UNKNOWN_TEXT);
  const unknown = Object.entries(objectAt(filled, 'data')).filter(([, value]) => hasUnknown(value));
  if (unknown.length === 0) return filled;
  return { ...filled, data: { ...objectAt(filled, 'data'), ...encodeData(Object.fromEntries(unknown)) } };
}

/** Server-side apply, worked out here for when the API server cannot be asked. It adds no defaults. */
export function applied(live: KubeObject, manifest: KubeObject, manager: string, schema?: Schema): KubeObject {
  const shared = fieldsOfOthers(live, (other) => other === manager);
  const dropped = leavesOf(fieldsOwnedBy(live, manager)).filter((f) => !shared.has(f) && !setsField(manifest, f));
  return mergeOver(dropped.length > 0 ? withoutFields(live, dropped) : live, manifest, schema);
}

const BOOKKEEPING = ['creationTimestamp', 'generation', 'managedFields', 'resourceVersion', 'uid'];

/** The object without what the API server changes by itself. */
export function substanceOf(object: KubeObject): Json {
  const { apiVersion: _, kind: __, status: ___, metadata, ...body } = object;
  const kept = Object.entries(metadata).filter(([field]) => !BOOKKEEPING.includes(field));
  return { ...body, metadata: Object.fromEntries(kept) } as Json;
}

export function changeOf(before: KubeObject | null, after: KubeObject): Change {
  const ref = refOf(after);
  if (before === null) return { action: 'create', ref, before, after };
  const same = sameJson(substanceOf(before), substanceOf(after));
  return same ? { action: 'unchanged', ref, before, after: before } : { action: 'update', ref, before, after };
}
