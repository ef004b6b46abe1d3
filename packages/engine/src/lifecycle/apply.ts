import { FIELD_MANAGER, type InventoryEntry } from '@stackwire/api';
import {
  describeRef,
  holds,
  identityOf,
  isJob,
  isNamespaceOrCrd,
  isTerminating,
  markOf,
  refOf,
  withMark,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import type { ObjectAddress, ObjectHandle } from '../backend.ts';
import { isProblem, Problem } from '../evaluate/outcome.ts';
import type { Write } from '../evaluate/run.ts';
import { leaveToOthers } from '../manifest/create-only.ts';
import { digestOf, quickDigestOf } from '../manifest/digest.ts';
import { completedJob, withoutTtl } from '../manifest/job.ts';
import { disown, fieldsOwnedBy, fieldsUnder, inheritFromKubectl } from '../manifest/managed-fields.ts';
import type { Pass } from '../pass.ts';
import { didNotHappen } from '../status/refusal.ts';
import { recoverGenerated, withGenerated } from './generated.ts';
import { copyHoldsRetained } from './holds-retained.ts';
import { claimOfEntry, entryOf } from './inventory.ts';
import { nestingLimit, ownershipConflict } from './ownership.ts';
import { deleteToRecreate, isInvalidUpdate, terminating } from './recreate.ts';
import { current, refusalAt, reviseOwners, withObject } from './with-object.ts';

const REFUSALS = new Set(['Forbidden', 'Conflict', 'Rejected', 'WaitingForObject']);

/** One applied object on its way to its manifest. */
export interface Applying {
  pass: Pass;
  write: Write;
  address: ObjectAddress;
  object: ObjectHandle;
  entry: InventoryEntry;
}

/** Brings one `apply` about, and gives the live object. */
export async function applyObject(pass: Pass, write: Write): Promise<KubeObject | Problem> {
  const { manifest } = write;
  const tooDeep = nestingLimit(pass.backend.cache.graph, pass.setup.key, manifest);
  if (tooDeep !== undefined) return tooDeep;
  if (isJob(manifest)) return applyJob(pass, write);
  const live = await converge(pass, write);
  if (isProblem(live) || !isNamespaceOrCrd(live)) return live;
  return (await copyHoldsRetained(pass, write.resource, live)) ?? live;
}

async function applyJob(pass: Pass, write: Write): Promise<KubeObject | Problem> {
  const digest = digestOf(write.manifest);
  if (pass.status.find(identityOf(refOf(write.manifest)))?.completed !== digest) {
    const job = await converge(pass, { ...write, manifest: withoutTtl(write.manifest) });
    if (isProblem(job) || !holds(job, 'Complete')) return job;
  }
  return converge(pass, write, digest);
}

/** `completed` is set for a Job that has run to completion with this manifest. */
function converge(pass: Pass, write: Write, completed?: string): Promise<KubeObject | Problem> {
  const { manifest, options, resource } = write;
  const content = quickDigestOf([manifest, options.createOnly, options.generate]);
  const address = { resource, ref: refOf(manifest), manager: FIELD_MANAGER, content };
  return withObject(pass, address, async (object, first) => {
    const wanted = entryOf(write, pass.stack, pass.setup.key);
    const recorded = pass.status.find(claimOfEntry(wanted));
    const entry = { ...wanted, completed, holdsRetained: recorded?.holdsRetained };
    const applying = { pass, write, address, object, entry };
    if (first && recorded === undefined && !options.adopt && object.cached() === undefined && !wasRefused(applying)) {
      const created = await createUnread(applying);
      if (created !== undefined) return created;
    }
    const live = await current(object);
    if (completed !== undefined && (live === null || isTerminating(live))) {
      return (await pass.status.record(entry)) ?? completedJob(manifest);
    }
    if (live !== null) return update(applying, live);
    // What would be refused stays out of the inventory, where it could only hold up a teardown.
    if (recorded === undefined) {
      await object.apply(withGenerated(pass, write, null), null, { force: true, dryRun: true });
    }
    return settle(applying, await create(applying));
  });
}

/** So that a lasting refusal does not put an entry into the inventory and take it out again in every pass. */
function wasRefused({ pass, write }: Applying): boolean {
  return (
    pass.stack.status?.resources?.some(({ name, reason }) => name === write.member && REFUSALS.has(reason)) ?? false
  );
}

/** An object that is new to the inventory most likely does not exist, so it is created unread. Undefined if refused. */
async function createUnread(applying: Applying): Promise<KubeObject | Problem | undefined> {
  const created = await create(applying).catch((error: unknown) => {
    if (!didNotHappen(error)) throw error;
    applying.pass.status.forgetNeverCreated(claimOfEntry(applying.entry));
    return undefined;
  });
  return created && settle(applying, created);
}

async function create({ pass, write, object, entry }: Applying): Promise<KubeObject | Problem> {
  const unrecorded = await pass.status.record(entry);
  if (unrecorded !== undefined) return unrecorded;
  if (!object.mayWrite()) {
    return new Problem(
      'WaitingForObject',
      `${describeRef(entry)} keeps being deleted, and will be created again shortly`,
    );
  }
  const kept = await recoverGenerated(pass, write);
  return isProblem(kept) ? kept : object.apply(withGenerated(pass, write, kept), null, { force: true });
}

/** Follows each write, since an update too may create a part that has create-only fields. */
async function settle(applying: Applying, written: KubeObject | Problem): Promise<KubeObject | Problem> {
  if (isProblem(written)) return written;
  const live = await releaseCreateOnly(applying, written);
  applying.object.markApplied(live);
  return live;
}

async function update(applying: Applying, found: KubeObject): Promise<KubeObject | Problem> {
  const { pass, write, object, entry } = applying;
  const { backend, setup, status } = pass;
  const mark = markOf(found);
  const conflict = ownershipConflict(found, setup.key, write.options.adopt, backend.cache.stack(mark ?? ''));
  if (conflict !== undefined) {
    status.forget(entry);
    if (mark !== undefined) backend.wakeOn(`stack/${mark}`);
    return conflict;
  }
  const unrecorded = await status.record(entry);
  if (unrecorded !== undefined) return unrecorded;
  if (isTerminating(found)) return terminating(found);
  if (object.isApplied(found) || !object.mayWrite()) return found;

  const adopting = mark !== setup.key;
  const inherited = adopting
    ? await reviseOwners(object, found, (whole) => inheritFromKubectl(whole, FIELD_MANAGER))
    : found;
  const live = await releaseCreateOnly(applying, inherited);
  const manifest = withGenerated(pass, write, live);
  const sent = leaveToOthers(manifest, live, write.options.createOnly, write.schema) as KubeObject;
  try {
    // An object that is being adopted gets the mark even where its annotations are create-only.
    return await settle(
      applying,
      await object.apply(adopting ? withMark(sent, setup.key) : sent, live, { force: true }),
    );
  } catch (error) {
    if (!isInvalidUpdate(error)) throw error;
    const refusal = refusalAt(pass, applying.address, error);
    const obstacle = await deleteToRecreate(applying, { live, manifest, sent, refusal });
    return obstacle ?? settle(applying, await create(applying));
  }
}

function releaseCreateOnly({ write, object }: Applying, live: KubeObject): KubeObject | Promise<KubeObject> {
  const { createOnly } = write.options;
  if (createOnly.length === 0) return live;
  return reviseOwners(object, live, (whole) =>
    disown(whole, FIELD_MANAGER, fieldsUnder(fieldsOwnedBy(whole, FIELD_MANAGER), whole, createOnly)),
  );
}
