import { dig, groupKindOf, holds, isTerminating, type KubeObject, type Schema } from '@stackwire/api/kubernetes';
import type { JsonObject } from '@stackwire/expr/json';
import { BUILT_IN } from './readiness/built-in.ts';
import { byConditions, outOfDate, type Unready } from './readiness/conditions.ts';
import { WELL_KNOWN } from './readiness/well-known.ts';

/** Default readiness. Undefined means ready. */
export function unreadiness(object: KubeObject, { schema }: { schema: Schema }): Unready | undefined {
  if (isTerminating(object)) return { why: 'is terminating' };
  const unready = byKind(object, schema);
  const stopped = isSuspended(object) ? 'suspended' : isPaused(object) ? 'paused' : undefined;
  return unready && stopped && !unready.failed ? { why: `is ${stopped}, and ${unready.why}` } : unready;
}

export const isSuspended = (manifest: JsonObject): boolean => dig(manifest, 'spec', 'suspend') === true;

function isPaused(object: KubeObject): boolean {
  const { annotations } = object.metadata;
  const annotated =
    annotations?.['crossplane.io/paused'] === 'true' || annotations?.['cluster.x-k8s.io/paused'] !== undefined;
  return (
    annotated ||
    dig(object, 'spec', 'paused') === true ||
    holds(object, 'Paused') ||
    dig(object, 'status', 'phase') === 'Paused'
  );
}

function byKind(object: KubeObject, schema: Schema): Unready | undefined {
  const groupKind = groupKindOf(object);
  const builtIn = BUILT_IN.get(groupKind);
  if (builtIn) return outOfDate(object) ?? builtIn(object, schema);
  const rule = WELL_KNOWN.find(([pattern]) => pattern.test(groupKind))?.[1] ?? byConditions;
  return rule(object, schema);
}
