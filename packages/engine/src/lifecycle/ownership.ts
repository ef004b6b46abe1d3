import { keyOf, type Stack } from '@stackwire/api';
import {
  describeRef,
  identityOf,
  isStack,
  markOf,
  refOf,
  type KubeObject,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import { LIMITS } from '@stackwire/expr';
import { Problem } from '../evaluate/outcome.ts';
import type { Graph } from '../graph/graph.ts';
import { claimOfEntry } from './inventory.ts';

const claims = new WeakMap<Stack, Set<string>>();

/** Whether the Stack's inventory says that it applied the object. */
export function hasApplied(stack: Stack | undefined, ref: ObjectRef): boolean {
  if (stack === undefined) return false;
  const known = claims.get(stack) ?? new Set(stack.status?.inventory?.map(claimOfEntry));
  claims.set(stack, known);
  return known.has(identityOf(ref));
}

/** The Stack that applies this one as a member. */
export function parentOf(key: string, stackOf: (key: string) => Stack | undefined): string | undefined {
  const stack = stackOf(key);
  const mark = stack && markOf(stack);
  return stack && mark && hasApplied(stackOf(mark), refOf(stack)) ? mark : undefined;
}

/** Why a Stack may not write an object that exists. `marked` is the Stack that the object's mark names, if that exists. */
export function ownershipConflict(
  live: KubeObject,
  stackKey: string,
  adopt: boolean,
  marked: Stack | undefined,
): Problem | undefined {
  const mark = markOf(live);
  if (mark === stackKey) return undefined;
  const object = describeRef(refOf(live));
  if (hasApplied(marked, refOf(live))) {
    const advice =
      'to move it, set deletionPolicy: Retain there and remove it from that Stack, then set adopt: true here';
    return new Problem('Conflict', `${object} belongs to Stack ${mark}; ${advice}`);
  }
  if (adopt) return undefined;
  const history = mark === undefined ? 'does not bear the mark of this Stack' : `bears the mark of Stack ${mark}`;
  return new Problem(
    'Conflict',
    `${object} already exists and ${history}; set adopt: true to take it over, or use patch`,
  );
}

/** Why a Stack may not apply this manifest as a nested Stack. Stacks that own each other could never be torn down. */
export function nestingLimit(graph: Graph, stackKey: string, manifest: KubeObject): Problem | undefined {
  if (!isStack(manifest)) return undefined;
  const ancestors = graph.ancestors(stackKey);
  if ([stackKey, ...ancestors].includes(keyOf(manifest))) {
    const message = `Stack ${keyOf(manifest)} is this Stack, or one that it is nested in: give the nested Stack another name`;
    return new Problem('Conflict', message);
  }
  if (ancestors.length < LIMITS.nestedStacks) return undefined;
  return new Problem(
    'LimitExceeded',
    `Stacks may be nested ${LIMITS.nestedStacks} deep; does a template apply itself?`,
  );
}
