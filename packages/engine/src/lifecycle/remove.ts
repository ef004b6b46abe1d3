import { FIELD_MANAGER, keyOf, type InventoryEntry } from '@stackwire/api';
import {
  clusterKeyOf,
  describeCluster,
  describeRef,
  inClusterOf,
  isRemote,
  isTerminating,
  type KindSchema,
  type KubeObject,
  type ObjectRef,
  type Propagation,
} from '@stackwire/api/kubernetes';
import { Unknown } from '@stackwire/expr/json';
import type { ObjectHandle } from '../backend.ts';
import { resourceOf } from '../evaluate/kinds.ts';
import { isProblem, Problem } from '../evaluate/outcome.ts';
import { clusterToWrite } from '../evaluate/remote.ts';
import type { Pass } from '../pass.ts';
import {
  annotateHoldsRetained,
  holdsRetained,
  noteRetained,
  RETENTION_MANAGER,
  saysItHoldsRetained,
} from './holds-retained.ts';
import { appliesNamespaceOrCrd, claimOfEntry, isPatch, isRetained } from './inventory.ts';
import { occupiedAmong } from './namespaces-and-crds.ts';
import { isOurs } from './ownership.ts';
import { releasePatch } from './patch.ts';
import { sharedWith } from './references.ts';
import { inRemovalOrder, withImportersFirst, withInstancesFirst } from './removal-order.ts';
import { withObject } from './with-object.ts';
import { propagationFor } from './workloads.ts';

/** An entry that is still in the inventory. Without a problem, it is a Namespace or CRD that stays for what it holds. */
export interface Leftover {
  entry: InventoryEntry;
  problem: Problem | undefined;
}

interface Removal {
  leaving: InventoryEntry[];
  hurried: boolean;
  isShared: ReturnType<typeof sharedWith>;
}

/**
 * Removes entries layer by layer, from the inventory alone. It stops at the first layer that is not gone, unless
 * `hurried`, when it does what it can in every layer. A failure in another cluster holds up no third one.
 */
export async function removeInOrder(pass: Pass, entries: InventoryEntry[], hurried = false): Promise<Leftover[]> {
  const { status, backend } = pass;
  const retained = entries.filter(isRetained);
  const unnoted = await noteRetained(pass, retained);
  if (unnoted !== undefined && !hurried) return retained.map((entry) => ({ entry, problem: unnoted }));
  const lasting = await outlasting(pass, entries);
  const stays = (entry: InventoryEntry): boolean =>
    isRetained(entry) || lasting.has(entry) || status.find(claimOfEntry(entry))?.holdsRetained === true;
  const { staying = [], leaving = [] } = Object.groupBy(entries, (entry) => (stays(entry) ? 'staying' : 'leaving'));
  // The new layers are stored, since a retained CRD is about to leave the inventory.
  const ordered = withInstancesFirst(leaving, status.inventory());
  if (ordered !== leaving) for (const entry of ordered) status.put(entry);
  // Before anything is deleted, since the account's own rights may be among that.
  const leftovers = await forgetUnless(pass, staying, async (entry) => (await protect(pass, entry)) ?? unnoted);
  const claims = new Set(leaving.map(claimOfEntry));
  const isShared = sharedWith([...staying, ...status.inventory().filter((entry) => !claims.has(claimOfEntry(entry)))]);

  const stacks = Iterator.from(backend.cache.allStacks()).map(keyOf);
  for (const layer of inRemovalOrder(withImportersFirst(ordered, backend.cache.graph, stacks), pass.setup.namespace)) {
    const free = hurried ? layer : notHeldBy(leftovers, layer);
    if (free.length > 0) leftovers.push(...(await removeLayer(pass, free, { leaving, hurried, isShared })));
  }
  return leftovers;
}

function notHeldBy(leftovers: Leftover[], layer: InventoryEntry[]): InventoryEntry[] {
  const holding = leftovers.filter(({ problem }) => problem !== undefined);
  if (holding.length === 0) return layer;
  if (holding.some(({ entry, problem }) => !isRemote(entry) || problem?.reason === 'Deleting')) return [];
  const failing = new Set(holding.map(({ entry }) => clusterKeyOf(entry)));
  return layer.filter((entry) => isRemote(entry) && !failing.has(clusterKeyOf(entry)));
}

/** The Namespaces and CRDs that a deleted Stack leaves for retained members. A Stack that goes on keeps their entries instead. */
async function outlasting(pass: Pass, entries: InventoryEntry[]): Promise<Set<InventoryEntry>> {
  const lasting = new Set<InventoryEntry>();
  if (!isTerminating(pass.stack)) return lasting;
  for (const entry of entries.filter(appliesNamespaceOrCrd)) if (await holdsRetained(pass, entry)) lasting.add(entry);
  return lasting;
}

async function removeLayer(pass: Pass, layer: InventoryEntry[], removal: Removal): Promise<Leftover[]> {
  // Asked before the confirmation, which then also shows whether another Stack has noted a retained object meanwhile.
  const occupied = await occupiedAmong(pass, layer, removal.leaving);
  const unconfirmed = occupied.size < layer.length ? await pass.status.confirm() : undefined;
  const { kept = [], going = [] } = Object.groupBy(layer, (entry) =>
    occupied.get(entry) === 'wanted' ? 'kept' : 'going',
  );
  const leftovers = await forgetUnless(pass, going, async (entry) => {
    const occupancy = occupied.get(entry);
    return isProblem(occupancy) ? occupancy : (unconfirmed ?? remove(pass, entry, removal));
  });
  // A kept entry ends with the Stack, and a member in it may have become retained since this removal began.
  const ending = isTerminating(pass.stack);
  for (const entry of kept) leftovers.push({ entry, problem: ending ? await protect(pass, entry) : undefined });
  return leftovers;
}

/** Takes each entry out of the inventory, unless `work` on it gives a problem. */
async function forgetUnless(
  { status }: Pass,
  entries: InventoryEntry[],
  work: (entry: InventoryEntry) => Promise<Problem | undefined>,
): Promise<Leftover[]> {
  const results = entries.map(async (entry): Promise<Leftover[]> => {
    const problem = await work(entry);
    if (problem !== undefined) return [{ entry, problem }];
    status.forget(entry);
    return [];
  });
  return (await Promise.all(results)).flat();
}

/** For an entry that is let go. Undefined unless it holds something retained, and its object cannot be made to say so. */
async function protect(pass: Pass, entry: InventoryEntry): Promise<Problem | undefined> {
  if (!(await holdsRetained(pass, entry))) return undefined;
  return withLive(pass, entry, RETENTION_MANAGER, async (object, live) =>
    isOurs(pass, entry, live) ? annotateHoldsRetained(object, live) : undefined,
  );
}

/** Undefined once the object is confirmed gone, or no longer ours, or rid of our patch, or has to stay. */
async function remove(pass: Pass, entry: InventoryEntry, { hurried, isShared }: Removal): Promise<Problem | undefined> {
  // By the UID on record first, so that a Secret which has been renamed is not waited for.
  if (isShared(entry, entry.uid)) return undefined;
  return withLive(pass, entry, entry.fieldManager ?? FIELD_MANAGER, async (object, live, schemaOf) => {
    if (isShared(entry, live.metadata.uid)) return undefined;
    if (isPatch(entry)) return releasePatch(object, live, entry, schemaOf);
    if (!isOurs(pass, entry, live) || saysItHoldsRetained(live)) return undefined;
    // A Stack that waits for nothing would have to call a workload abandoned whose Pods are merely stopping.
    return deleteObject(object, entry, live, hurried ? 'Background' : propagationFor(live));
  });
}

/** Runs `work` on an entry's object as the Stack's account, unless the object is confirmed gone. */
async function withLive(
  pass: Pass,
  entry: InventoryEntry,
  manager: string,
  work: (object: ObjectHandle, live: KubeObject, schemaOf: () => Promise<KindSchema>) => Promise<Problem | undefined>,
): Promise<Problem | undefined> {
  if (pass.runsAsController) return new Problem('Forbidden', "no Stack may run as the controller's own account");
  const place = `removing resource ${JSON.stringify(entry.member)}`;
  const cluster = await clusterToWrite(pass.backend, entry);
  if (cluster instanceof Unknown) return undefined;
  if (isProblem(cluster)) return cluster.with({ retry: true }).at(place);
  const resource = await resourceOf(cluster, entry, { anyVersion: true });
  if (resource === null || isProblem(resource)) return resource?.at(place + describeCluster(entry));

  const address = { resource, ref: { ...inClusterOf(entry, entry), apiVersion: resource.apiVersion }, manager };
  const unlessGone = async (object: ObjectHandle): Promise<Problem | undefined> => {
    const live = await object.get();
    return live === null ? undefined : work(object, live, () => cluster.schemaOf(resource));
  };
  const problem = await withObject(pass, address, unlessGone, { removing: true });
  if (problem?.reason === 'Forbidden' && !isRemote(entry) && (await wentWithItsNamespace(pass, entry))) {
    return undefined;
  }
  // A refused delete has no input that could change, so it is always tried again.
  const refused = problem?.reason === 'Rejected' ? new Problem('Rejected', problem.message, { retry: true }) : problem;
  return refused?.at(place);
}

async function deleteObject(
  object: ObjectHandle,
  ref: ObjectRef,
  live: KubeObject,
  propagation: Propagation,
): Promise<Problem | undefined> {
  const lingering = !isTerminating(live) ? await object.delete(live, propagation) : live;
  if (lingering === null || lingering.metadata.uid !== live.metadata.uid) return undefined;
  const finalizers = lingering.metadata.finalizers?.join(', ');
  const why = finalizers ? `; its finalizers are: ${finalizers}` : '';
  const pods = lingering.metadata.finalizers?.includes('foregroundDeletion') ? ' and its Pods' : '';
  return new Problem('Deleting', `waiting for ${describeRef(ref)}${pods} to go${why}`);
}

/** The account's rights in a namespace go with it, so the account can never see for itself that the object is gone. */
async function wentWithItsNamespace({ backend }: Pass, { namespace }: InventoryEntry): Promise<boolean> {
  if (namespace === undefined) return false;
  backend.wakeOn(`namespace/${namespace}`);
  return !(await backend.namespaceExists(namespace));
}
