import { FIELD_MANAGER } from '@stackwire/api';
import {
  describeRef,
  holds,
  identityOf,
  isHolderKind,
  isJob,
  isTerminating,
  markOf,
  refOf,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import {
  claimOfEntry,
  entryOf,
  isProblem,
  nestingLimit,
  ownershipConflict,
  Problem,
  type Write,
} from '@stackwire/engine';
import {
  completedJob,
  digestOf,
  fillGenerated,
  inheritFromKubectl,
  quickDigestOf,
  withoutTtl,
} from '@stackwire/engine/manifest';
import { saysItHoldsRetained } from '../../worlds/holders.ts';
import { didNotHappen } from '../../worlds/refusal.ts';
import {
  isInvalidUpdate,
  manifestForUpdate,
  terminating,
  unlessOwnChange,
  unlessRecreating,
  withoutCreateOnly,
} from '../../worlds/update-rules.ts';
import type { Pass } from '../pass.ts';
import { recoverGenerated } from './generated.ts';
import { annotateHolder, RETENTION_MANAGER } from './holds-retained.ts';
import { makeWay } from './recreate.ts';
import { withTarget, type Goal } from './target.ts';

const REFUSALS = new Set(['Forbidden', 'Conflict', 'Rejected', 'WaitingForObject']);
const DRY_RUN = { manager: FIELD_MANAGER, force: true, dryRun: true };

/** Brings one `apply` about, and gives the live object. */
export async function applyObject(pass: Pass, write: Write): Promise<KubeObject | Problem> {
  const { manifest } = write;
  const tooDeep = nestingLimit(pass.services.graph, pass.setup.key, manifest);
  if (tooDeep !== undefined) return tooDeep;
  if (isHolderKind(manifest)) return applyHolder(pass, write);
  if (!isJob(manifest)) return converge(pass, write, undefined);
  const digest = digestOf(manifest);
  if (pass.ledger.find(claimOfEntry(entryOf(write, pass.stack, pass.setup.key)))?.completed !== digest) {
    const job = await converge(pass, { ...write, manifest: withoutTtl(manifest) }, undefined);
    if (isProblem(job) || !holds(job, 'Complete')) return job;
  }
  return converge(pass, write, digest);
}

/** What the inventory knows of a retained object goes onto its holder early: status can be lost, and so can rights. */
async function applyHolder(pass: Pass, write: Write): Promise<KubeObject | Problem> {
  const ref = refOf(write.manifest);
  const live = await converge(pass, write, undefined);
  if (isProblem(live) || !pass.ledger.find(identityOf(ref))?.holdsRetained || saysItHoldsRetained(live)) return live;
  const unsaid = await withTarget(pass, ref, RETENTION_MANAGER, async (target) => {
    const current = await target.fetch();
    return current === null ? undefined : annotateHolder(target, current);
  });
  return unsaid ?? live;
}

/** `completed` is set for a Job that has run to completion with this manifest. */
function converge(pass: Pass, write: Write, completed: string | undefined): Promise<KubeObject | Problem> {
  const { manifest, options } = write;
  const content = quickDigestOf([manifest, options.createOnly, options.generate]);
  return withTarget(pass, refOf(manifest), FIELD_MANAGER, async (target, first) => {
    const wanted = entryOf(write, pass.stack, pass.setup.key);
    const recorded = pass.ledger.find(claimOfEntry(wanted));
    const goal = {
      pass,
      write,
      target,
      content,
      entry: { ...wanted, completed, holdsRetained: recorded?.holdsRetained },
    };
    if (first && recorded === undefined && !options.adopt && target.recall() === undefined && !wasRefused(goal)) {
      const created = await createUnread(goal);
      if (created !== undefined) return created;
    }
    const live = await target.current();
    if (completed !== undefined && (live === null || isTerminating(live))) {
      return (await target.record(goal.entry)) ?? completedJob(manifest);
    }
    if (live !== null) return update(goal, live);
    // What would be refused stays out of the inventory, where it could only hold up a teardown.
    if (recorded === undefined) await target.api.apply(fillGenerated(manifest, options.generate, null), null, DRY_RUN);
    return settle(goal, await create(goal));
  });
}

/** So that a lasting refusal does not put an entry into the inventory and take it out again in every pass. */
function wasRefused({ pass, write }: Goal): boolean {
  return (
    pass.stack.status?.resources?.some(({ name, reason }) => name === write.member && REFUSALS.has(reason)) ?? false
  );
}

/** An object that is new to the inventory most likely does not exist, so it is created unread. Undefined if refused. */
async function createUnread(goal: Goal): Promise<KubeObject | Problem | undefined> {
  const created = await create(goal).catch((error: unknown) => {
    if (!didNotHappen(error)) throw error;
    goal.pass.ledger.forget(goal.entry);
    goal.pass.state.neverCreated.add(claimOfEntry(goal.entry));
    return undefined;
  });
  return created && settle(goal, created);
}

async function create(goal: Goal): Promise<KubeObject | Problem> {
  const { pass, write, target, entry, content } = goal;
  const unrecorded = await target.record(entry);
  if (unrecorded !== undefined) return unrecorded;
  if (!target.mayWrite(content)) {
    return new Problem(
      'WaitingForObject',
      `${describeRef(target.ref)} keeps being deleted, and will be created again shortly`,
    );
  }
  const kept = await recoverGenerated(pass, write);
  if (isProblem(kept)) return kept;
  return target.apply(fillGenerated(write.manifest, write.options.generate, kept), null, content, { force: true });
}

/** Follows each write, since an update too may create a part that has create-only fields. */
async function settle(goal: Goal, written: KubeObject | Problem): Promise<KubeObject | Problem> {
  if (isProblem(written)) return written;
  const live = await releaseCreateOnly(goal, written);
  goal.target.settle(live, goal.content);
  return live;
}

async function update(goal: Goal, found: KubeObject): Promise<KubeObject | Problem> {
  const { pass, write, target, entry, content } = goal;
  const { options } = write;
  const mark = markOf(found);
  const conflict = ownershipConflict(found, pass.setup.key, options.adopt, pass.services.stacks.get(mark ?? ''));
  if (conflict !== undefined) {
    pass.ledger.forget(entry);
    if (mark !== undefined) pass.state.memory.listen(`stack/${mark}`);
    return conflict;
  }
  const unrecorded = await target.record(entry);
  if (unrecorded !== undefined) return unrecorded;
  if (isTerminating(found)) return terminating(found);
  if (target.isSettled(found, content) || !target.mayWrite(content)) return found;

  const adopting = mark !== pass.setup.key;
  const inherited = await target.setManagedFields(
    found,
    adopting ? inheritFromKubectl(target.whole(found), FIELD_MANAGER) : undefined,
  );
  const live = await releaseCreateOnly(goal, inherited);
  const manifest = fillGenerated(write.manifest, options.generate, live);
  const sent = manifestForUpdate(manifest, live, write, pass.setup.key);
  try {
    return await settle(goal, await target.apply(sent, live, content, { force: true }));
  } catch (error) {
    if (!isInvalidUpdate(error)) throw error;
    const refusal = target.api.refusal(error);
    const obstacle =
      unlessRecreating(refusal, write, adopting) ??
      (await unlessOwnChange(refusal, target.api, target.whole(live), sent)) ??
      (await makeWay(goal, live, manifest));
    return obstacle ?? settle(goal, await create(goal));
  }
}

function releaseCreateOnly({ write, target }: Goal, live: KubeObject): KubeObject | Promise<KubeObject> {
  if (write.options.createOnly.length === 0) return live;
  return target.setManagedFields(live, withoutCreateOnly(target.whole(live), write));
}
