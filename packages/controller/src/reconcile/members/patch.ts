import type { InventoryEntry } from '@stackwire/api';
import { refOf, type KubeObject } from '@stackwire/api/kubernetes';
import {
  claimOfEntry,
  entryOf,
  formerPatches,
  isProblem,
  nothingToPatch,
  patchManager,
  type Problem,
  type Write,
} from '@stackwire/engine';
import {
  concealKeys,
  fieldsOfOthers,
  fieldsOwnedBy,
  INTERIM_OWNER,
  leavesOf,
  quickDigestOf,
  recordedFields,
  withInterimOwner,
  withoutInterimOwner,
} from '@stackwire/engine/manifest';
import { fieldConflict, fieldConflictsOf } from '../../worlds/field-conflicts.ts';
import type { Pass } from '../pass.ts';
import { withTarget, type Target } from './target.ts';

/** One `patch` on its way to its object. */
interface Patching {
  write: Write;
  target: Target;
  manager: string;
  content: string;
  /** Whether a manager's fields may be taken without `forceConflicts`. */
  isOurs: (manager: string) => boolean;
  /** Stores the entry, with these as taken by force besides those that it has. */
  record: (taken: string[]) => Promise<Problem | undefined>;
}

/** Brings one `patch` about, and gives the live object. */
export function patchObject(pass: Pass, write: Write): Promise<KubeObject | Problem> {
  const { manifest } = write;
  const manager = patchManager(pass.setup.key, write.member);
  const content = quickDigestOf(manifest);
  return withTarget(pass, refOf(manifest), manager, async (target) => {
    const found = await target.current();
    if (found === null) return nothingToPatch(target.ref);
    const wanted = entryOf(write, pass.stack, pass.setup.key);
    const former = formerPatches(pass.ledger.entries(), pass.setup, wanted);
    const records = [pass.ledger.find(claimOfEntry(wanted)), ...former].flatMap((entry) => entry?.takenFields ?? []);
    const taken = recordedFields(records, found);
    const record = (more: string[]): Promise<Problem | undefined> => {
      const takenFields = [...new Set([...taken.keys(), ...more])].sort();
      return target.record({ ...wanted, takenFields: takenFields.length > 0 ? takenFields : undefined });
    };
    const unrecorded = await record([]);
    if (unrecorded !== undefined) return unrecorded;
    if (target.isSettled(found, content) || !target.mayWrite(content)) return found;

    const ours = new Set([manager, INTERIM_OWNER, ...former.map(({ fieldManager }) => fieldManager)]);
    const patching = { write, target, manager, content, record, isOurs: (other: string) => ours.has(other) };
    const live = await target.setManagedFields(
      found,
      withInterimOwner(target.whole(found), manager, manifest, [...taken.values()]),
    );
    const written = await applyOrTake(patching, live);
    if (isProblem(written)) return written;
    const settled = await target.setManagedFields(written, withoutInterimOwner(target.whole(written)));
    target.settle(settled, content);
    return settled;
  });
}

async function applyOrTake(patching: Patching, live: KubeObject): Promise<KubeObject | Problem> {
  const { write, target, manager, content, isOurs, record } = patching;
  const theirs = fieldsOfOthers(target.whole(live), isOurs);
  try {
    return await target.apply(write.manifest, live, content, { force: false });
  } catch (error) {
    const conflicts = fieldConflictsOf(error);
    if (conflicts.length === 0) throw error;
    const foreign = conflicts.filter((conflict) => !isOurs(conflict.manager));
    if (foreign.length > 0 && !write.options.forceConflicts) return fieldConflict(target.ref, foreign);
  }
  // Which fields are taken goes on record first: afterwards nothing tells them from those that we added.
  const forced = await target.api.apply(write.manifest, live, { manager, force: true, dryRun: true });
  const taken = leavesOf(fieldsOwnedBy(forced, manager)).filter((field) => theirs.has(field));
  const unsaved = await record(write.sensitiveKeys ? concealKeys(taken, forced) : taken);
  return unsaved ?? target.apply(write.manifest, live, content, { force: true });
}

/** Removes the fields that a patch added. Those that it took by force keep their last value. */
export async function releasePatch(
  target: Target,
  found: KubeObject,
  { fieldManager = '', takenFields = [] }: InventoryEntry,
): Promise<undefined> {
  const { namespace, name } = target.ref;
  const nothing = { apiVersion: found.apiVersion, kind: found.kind, metadata: { namespace, name } } as KubeObject;
  const taken = [...recordedFields(takenFields, found).values()];
  let live = await target.setManagedFields(found, withInterimOwner(target.whole(found), fieldManager, nothing, taken));
  if (Object.keys(fieldsOwnedBy(target.whole(live), fieldManager)).length > 0) {
    live = await target.apply(nothing, live, '', { force: false });
  }
  await target.setManagedFields(live, withoutInterimOwner(target.whole(live)));
}
