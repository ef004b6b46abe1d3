import { holds, objectAt, type KubeObject } from '@stackwire/api/kubernetes';

/** A suspended Job is not, and would never finish by itself. */
export function isRunning(job: KubeObject): boolean {
  return !holds(job, 'Complete') && !holds(job, 'Failed') && objectAt(job, 'spec')['suspend'] !== true;
}

/** A Job gets its TTL only once its completion is on record. Otherwise it could vanish unseen, and run twice. */
export function withoutTtl(job: KubeObject): KubeObject {
  const { ttlSecondsAfterFinished, ...spec } = objectAt(job, 'spec');
  return ttlSecondsAfterFinished === undefined ? job : { ...job, spec };
}

/** Stands in for a Job that completed and has since been removed. */
export function completedJob(manifest: KubeObject): KubeObject {
  const succeeded = objectAt(manifest, 'spec')['completions'] ?? 1;
  return { ...manifest, status: { succeeded, conditions: [{ type: 'Complete', status: 'True' }] } };
}
