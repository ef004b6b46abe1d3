import { FIELD_MANAGER, type InventoryEntry } from '@stackwire/api';
import { failedPrecondition, isJob, isTerminating, markOf, refOf, type KubeObject } from '@stackwire/api/kubernetes';
import { claimOfEntry, entryOf, formerPatches, isProblem, ownershipConflict, type Problem } from '@stackwire/engine';
import {
  completedJob,
  digestOf,
  disown,
  inheritFromKubectl,
  recordedFields,
  setsField,
  withoutTtl,
} from '@stackwire/engine/manifest';
import type { JsonObject } from '@stackwire/expr/json';
import { fieldConflict, fieldConflictsOf } from '../worlds/field-conflicts.ts';
import { stacksBesides } from '../worlds/holders.ts';
import type { ObjectApi } from '../worlds/object-api.ts';
import {
  isInvalidUpdate,
  manifestForUpdate,
  obstacleToRecreate,
  terminating,
  unlessOwnChange,
  unlessRecreating,
  withoutCreateOnly,
} from '../worlds/update-rules.ts';
import type { ClusterReader } from './cluster-reader.ts';
import type { Change, Intent } from './ground.ts';
import { applied, changeOf, hasUnknown, manifestToSend } from './predict.ts';

interface Trial extends Intent {
  reader: ClusterReader;
  /** Null if the API server does not serve the kind yet. */
  api: ObjectApi | null;
  /** `current` is what the API server has, so it can say what the write would do. */
  live: boolean;
  inventory: InventoryEntry[];
  entry: InventoryEntry;
  recorded: InventoryEntry | undefined;
}

/** What an `apply` or a `patch` would do: by server-side dry run where that can be had, else worked out here. */
export async function dryRun(reader: ClusterReader, intent: Intent): Promise<Change | Problem> {
  const { actor, write, current } = intent;
  const api = await reader.api(refOf(write.manifest));
  if (isProblem(api)) return api;
  const inventory = actor.stack.status?.inventory ?? [];
  const entry = entryOf(write, actor.stack, actor.setup.key);
  const live = current !== null && reader.isLive(current);
  const trial = { ...intent, reader, api, live, inventory, entry, recorded: recordOf(inventory, entry) };
  if (write.verb === 'patch') return current ? patch(trial, current) : changeOf(null, write.manifest);

  const manifest = manifestToSend(write, current);
  const completed = isJob(manifest) && trial.recorded?.completed === digestOf(manifest);
  const gone = current === null || isTerminating(current);
  if (completed && gone) return changeOf(completedJob(manifest), completedJob(manifest));
  if (current === null) return create(trial, manifest);
  const conflict = ownershipConflict(current, actor.setup.key, write.options.adopt, intent.marked);
  if (conflict !== undefined) return conflict;
  if (isTerminating(current)) return terminating(current);
  return update(trial, current, isJob(manifest) && !completed ? withoutTtl(manifest) : manifest);
}

const records = new WeakMap<InventoryEntry[], Map<string, InventoryEntry>>();

function recordOf(inventory: InventoryEntry[], entry: InventoryEntry): InventoryEntry | undefined {
  const byClaim = records.get(inventory) ?? new Map(inventory.map((known) => [claimOfEntry(known), known]));
  records.set(inventory, byClaim);
  return byClaim.get(claimOfEntry(entry));
}

/** The API server's answer. Undefined if it cannot give one: it would refuse a placeholder, or the user. */
async function ask(trial: Trial, manifest: KubeObject, force = true): Promise<KubeObject | undefined> {
  const { api, current, actor, entry } = trial;
  if (api === null || (current !== null && !trial.live) || hasUnknown(manifest)) return undefined;
  // A dry run needs no precondition, and the object's own controller may have written its status since.
  const any = current && ({ ...current, metadata: { name: current.metadata.name } } as KubeObject);
  try {
    return await api.apply(manifest, any, { manager: entry.fieldManager ?? FIELD_MANAGER, force, dryRun: true });
  } catch (error) {
    const { reason, fact } = api.refusal(error);
    if (reason === 'Forbidden') actor.note(`${fact}, so there was no dry run`);
    else if (!failedPrecondition(error) && !(reason === 'WaitingForObject' && trial.namespaceComing)) throw error;
    return undefined;
  }
}

/** The dry run only validates: the addresses and IDs in its answer are not those that the object would get. */
async function create(trial: Trial, manifest: KubeObject): Promise<Change | Problem> {
  try {
    await ask(trial, manifest);
    return changeOf(null, manifest);
  } catch (error) {
    return trial.api!.refusal(error);
  }
}

async function update(trial: Trial, current: KubeObject, whole: KubeObject): Promise<Change | Problem> {
  const { write, actor } = trial;
  const adopting = markOf(current) !== actor.setup.key;
  const inherited = owning(current, adopting ? inheritFromKubectl(current, FIELD_MANAGER) : undefined);
  const prepared = owning(inherited, withoutCreateOnly(inherited, write));
  const manifest = manifestForUpdate(whole, current, write, actor.setup.key);
  try {
    // The controller would first change who owns which field, and a dry run cannot follow that.
    const answer = await ask(trial, prepared === inherited ? manifest : whole);
    return changeOf(
      current,
      (prepared === current && answer) || applied(prepared, manifest, FIELD_MANAGER, write.schema),
    );
  } catch (error) {
    const refusal = trial.api!.refusal(error);
    if (!isInvalidUpdate(error)) return refusal;
    return (
      unlessRecreating(refusal, write, adopting) ??
      (await unlessOwnChange(refusal, trial.api!, current, manifest)) ??
      replace(trial, current)
    );
  }
}

async function replace(trial: Trial, live: KubeObject): Promise<Change | Problem> {
  const { reader, api, write, inventory, entry, recorded } = trial;
  const { stack, setup } = trial.actor;
  const manifest = manifestToSend(write, live);
  const refusal = await api!.checkCreatable(manifest).catch((error: unknown) => api!.refusal(error));
  if (refusal && refusal.reason !== 'Forbidden') return refusal;
  const others = stacksBesides(setup.key, reader.stacks.values());
  const recreation = { stack, setup, write, entry: recorded ?? entry, live, staying: inventory, others };
  const obstacle = await obstacleToRecreate(reader.kinds, recreation);
  return obstacle ?? { action: 'replace', ref: refOf(manifest), before: live, after: manifest };
}

async function patch(trial: Trial, current: KubeObject): Promise<Change | Problem> {
  const { write, entry, inventory, recorded, actor } = trial;
  const manager = entry.fieldManager ?? '';
  const manifest = manifestToSend(write, current);
  const former = formerPatches(inventory, actor.setup, entry);
  const stored = [recorded, ...former].flatMap((known) => known?.takenFields ?? []);
  const taken = [...recordedFields(stored, current).values()];
  const prepared = owning(
    current,
    disown(
      current,
      manager,
      taken.filter((field) => !setsField(manifest, field)),
    ),
  );
  const outcome = async (force: boolean): Promise<Change | Problem> => {
    try {
      const answer = await ask(trial, manifest, force);
      return changeOf(current, (prepared === current && answer) || applied(prepared, manifest, manager, write.schema));
    } catch (error) {
      const conflicts = force ? [] : fieldConflictsOf(error);
      if (conflicts.length === 0) return trial.api!.refusal(error);
      const foreign = conflicts.filter(
        (conflict) => !former.some(({ fieldManager }) => fieldManager === conflict.manager),
      );
      return foreign.length > 0 ? fieldConflict(refOf(manifest), foreign) : outcome(true);
    }
  };
  return outcome(write.options.forceConflicts);
}

function owning(object: KubeObject, managedFields: JsonObject[] | undefined): KubeObject {
  return managedFields ? { ...object, metadata: { ...object.metadata, managedFields } } : object;
}
