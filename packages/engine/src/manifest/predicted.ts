import type { KubeObject } from '@stackwire/api/kubernetes';

const PREDICTED = Symbol('predicted');

/** An object as it would be after a write that was not made. It counts as ready, and what a cluster would add is unknown. */
export function asPredicted(object: KubeObject): KubeObject {
  return { ...object, [PREDICTED]: true };
}

export function isPredicted(object: KubeObject): boolean {
  return PREDICTED in object;
}
