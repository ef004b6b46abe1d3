import { FIELD_MANAGER, STACK_MARK, type InventoryEntry } from '@stackwire/api';
import {
  describeRef,
  failedPrecondition,
  hasCode,
  isJob,
  markOf,
  refOf,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import { isHolder, lossOfImports, Problem, type Setup, type Write } from '@stackwire/engine';
import {
  disown,
  fieldsOwnedBy,
  fieldsTakenFrom,
  fieldsUnder,
  isRunning,
  leaveToOthers,
  withoutFields,
} from '@stackwire/engine/manifest';
import type { JsonObject } from '@stackwire/expr/json';
import { holdsAny, inventoryOf, saysItHoldsRetained, type Occupants } from './holders.ts';
import type { Kinds } from './kinds.ts';
import type { ObjectApi } from './object-api.ts';
import { withRecreateAdvice } from './refusal.ts';

// What an `apply` decides about an object that exists. The controller and a preview each make their own requests.

export function terminating(live: KubeObject): Problem {
  return new Problem(
    'WaitingForReady',
    `${describeRef(refOf(live))} is terminating, and is created again once it is gone`,
  );
}

/** The `managedFields` in which the create-only fields are no longer ours. Undefined if none is. */
export function withoutCreateOnly(whole: KubeObject, { options }: Write): JsonObject[] | undefined {
  return disown(whole, FIELD_MANAGER, fieldsUnder(fieldsOwnedBy(whole, FIELD_MANAGER), whole, options.createOnly));
}

/** What is sent to update `live`. An object that is being adopted gets the mark even where its annotations are create-only. */
export function manifestForUpdate(
  manifest: KubeObject,
  live: KubeObject,
  { options, schema }: Write,
  stackKey: string,
): KubeObject {
  const sent = leaveToOthers(manifest, live, options.createOnly, schema) as KubeObject;
  if (markOf(live) === stackKey) return sent;
  return {
    ...sent,
    metadata: { ...sent.metadata, annotations: { ...sent.metadata.annotations, [STACK_MARK]: stackKey } },
  };
}

/** Whether an update failed in a way that a new object might not. */
export function isInvalidUpdate(error: unknown): boolean {
  return hasCode(error, 422) && !failedPrecondition(error);
}

/** The refusal of an invalid update, unless the member may recreate the object. */
export function unlessRecreating(refusal: Problem, { options }: Write, adopting: boolean): Problem | undefined {
  return options.recreate && !adopting ? undefined : withRecreateAdvice(refusal, adopting);
}

/** The refusal of an invalid update, unless it stands even with all that others have changed left as it is. */
export async function unlessOwnChange(
  refusal: Problem,
  api: ObjectApi,
  whole: KubeObject,
  sent: KubeObject,
): Promise<Problem | undefined> {
  const taken = fieldsTakenFrom(whole, FIELD_MANAGER, sent);
  if (taken.length === 0) return undefined;
  try {
    await api.apply(withoutFields(sent, taken), whole, { manager: FIELD_MANAGER, force: true, dryRun: true });
  } catch (error) {
    if (isInvalidUpdate(error)) return undefined;
    throw error;
  }
  const advice = 'someone else changed that, so recreate deletes nothing: write the live value into the manifest';
  return refusal.with({ advice });
}

export interface Recreation extends Occupants {
  setup: Setup;
  write: Write;
  entry: InventoryEntry;
  live: KubeObject;
}

/** Why an object may not be deleted to be created again, though its manifest is valid. */
export async function obstacleToRecreate(served: Kinds, recreation: Recreation): Promise<Problem | undefined> {
  const { stack, setup, write, live } = recreation;
  const object = describeRef(refOf(live));
  const loss = lossOfImports(stack, setup, write.imports);
  if (loss !== undefined) {
    return new Problem('ImportUnavailable', `${object} cannot be updated, and recreate deletes nothing: ${loss}`);
  }
  if (isJob(live) && isRunning(live)) {
    return new Problem('WaitingForReady', `${object} is still running, and is created again once it has finished`);
  }
  if (!(await holdsMembers(served, recreation))) return undefined;
  const message = `${object} cannot be updated, and recreate would delete the members of Stacks that it holds; undo the change, or remove those first`;
  return new Problem('Rejected', message, { retry: true });
}

async function holdsMembers(served: Kinds, { entry, live, staying, others }: Recreation): Promise<boolean> {
  if (!isHolder(entry)) return false;
  if (entry.holdsRetained || saysItHoldsRetained(live)) return true;
  return holdsAny(served, entry, [...staying, ...others.flatMap(inventoryOf)]);
}
