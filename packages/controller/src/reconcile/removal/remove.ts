import { FIELD_MANAGER, keyOf, type InventoryEntry } from '@stackwire/api';
import { describeRef, groupOf, isTerminating, markOf, NAMESPACES, type KubeObject } from '@stackwire/api/kubernetes';
import {
  claimOfEntry,
  inRemovalOrder,
  isHolder,
  isPatch,
  isProblem,
  isRetained,
  Problem,
  withImportersFirst,
} from '@stackwire/engine';
import { listAll } from '@stackwire/kube';
import { saysItHoldsRetained } from '../../worlds/holders.ts';
import { annotateHolder, RETENTION_MANAGER } from '../members/holds-retained.ts';
import { releasePatch } from '../members/patch.ts';
import { Target } from '../members/target.ts';
import type { Pass } from '../pass.ts';
import { holdsRetained, keepersOf, noteRetained } from './holders.ts';

/** An entry that is still in the inventory. Without a problem, it is a holder that stays for what it holds. */
export interface Leftover {
  entry: InventoryEntry;
  problem: Problem | undefined;
}

/**
 * Removes entries layer by layer, from the inventory alone. It stops at the first layer that is not gone, unless
 * `hurried`, when it does what it can in every layer.
 */
export async function removeInOrder(pass: Pass, entries: InventoryEntry[], hurried = false): Promise<Leftover[]> {
  const { ledger, services } = pass;
  const retained = entries.filter(isRetained);
  const unnoted = await noteRetained(pass, retained);
  if (unnoted !== undefined && !hurried) return retained.map((entry) => ({ entry, problem: unnoted }));
  const lasting = await holdersThatOutlast(pass, entries);
  const stays = (entry: InventoryEntry): boolean =>
    isRetained(entry) || lasting.has(entry) || ledger.find(claimOfEntry(entry))?.holdsRetained === true;
  const { staying = [], leaving = [] } = Object.groupBy(entries, (entry) => (stays(entry) ? 'staying' : 'leaving'));
  // Before anything is deleted, since the account's own rights may be among that.
  const leftovers = await forgetUnless(pass, staying, async (entry) => (await protect(pass, entry)) ?? unnoted);
  if (!hurried && leftovers.length > 0) return leftovers;

  const stacks = services.stacks.values().map(keyOf);
  for (const layer of inRemovalOrder(withImportersFirst(leaving, services.graph, stacks))) {
    leftovers.push(...(await removeLayer(pass, layer, leaving)));
    if (!hurried && leftovers.some(({ problem }) => problem !== undefined)) break;
  }
  return leftovers;
}

/** The holders that a deleted Stack leaves for retained members. A Stack that goes on keeps their entries instead. */
async function holdersThatOutlast(pass: Pass, entries: InventoryEntry[]): Promise<Set<InventoryEntry>> {
  const lasting = new Set<InventoryEntry>();
  if (!isTerminating(pass.stack)) return lasting;
  for (const holder of entries.filter(isHolder)) if (await holdsRetained(pass, holder)) lasting.add(holder);
  return lasting;
}

async function removeLayer(pass: Pass, layer: InventoryEntry[], leaving: InventoryEntry[]): Promise<Leftover[]> {
  // Asked before the confirmation, which then also shows whether another Stack has noted a retained object meanwhile.
  const keepers = await keepersOf(pass, layer.filter(isHolder), leaving);
  const unconfirmed = keepers.size < layer.length ? await pass.ledger.confirm() : undefined;
  const { kept = [], going = [] } = Object.groupBy(layer, (entry) =>
    keepers.get(entry) === 'wanted' ? 'kept' : 'going',
  );
  const leftovers = await forgetUnless(pass, going, async (entry) => {
    const keeper = keepers.get(entry);
    return isProblem(keeper) ? keeper : (unconfirmed ?? remove(pass, entry));
  });
  // A kept entry ends with the Stack, and a member in it may have become retained since this removal began.
  const ending = isTerminating(pass.stack);
  for (const entry of kept) leftovers.push({ entry, problem: ending ? await protect(pass, entry) : undefined });
  return leftovers;
}

/** Takes each entry out of the inventory, unless `work` on it gives a problem. */
async function forgetUnless(
  { ledger }: Pass,
  entries: InventoryEntry[],
  work: (entry: InventoryEntry) => Promise<Problem | undefined>,
): Promise<Leftover[]> {
  const results = entries.map(async (entry): Promise<Leftover[]> => {
    const problem = await work(entry);
    if (problem !== undefined) return [{ entry, problem }];
    ledger.forget(entry);
    return [];
  });
  return (await Promise.all(results)).flat();
}

/** For an entry that is let go. Undefined unless it holds something retained, and its object cannot be made to say so. */
async function protect(pass: Pass, entry: InventoryEntry): Promise<Problem | undefined> {
  if (!(await holdsRetained(pass, entry))) return undefined;
  return withLive(pass, entry, RETENTION_MANAGER, async (target, live) =>
    markOf(live) === pass.setup.key ? annotateHolder(target, live) : undefined,
  );
}

/** Undefined once the object is confirmed gone, or no longer ours, or rid of our patch, or has to stay. */
function remove(pass: Pass, entry: InventoryEntry): Promise<Problem | undefined> {
  return withLive(pass, entry, entry.fieldManager ?? FIELD_MANAGER, async (target, live) => {
    if (isPatch(entry)) return releasePatch(target, live, entry);
    return markOf(live) === pass.setup.key && !saysItHoldsRetained(live) ? deleteObject(target, live) : undefined;
  });
}

/** Runs `work` on an entry's object as the Stack's account, unless the object is confirmed gone. */
async function withLive(
  pass: Pass,
  entry: InventoryEntry,
  manager: string,
  work: (target: Target, live: KubeObject) => Promise<Problem | undefined>,
): Promise<Problem | undefined> {
  const { reader, services, state } = pass;
  if (reader.runsAsController) return new Problem('Forbidden', "no Stack may run as the controller's own account");
  const { apiVersion, kind, namespace, name } = entry;
  const place = `removing resource ${JSON.stringify(entry.member)}`;
  state.memory.listen(`kinds/${groupOf(apiVersion)}`);
  const resource = await services.cluster.kinds.resourceInAnyVersion(apiVersion, kind);
  if (resource === null || isProblem(resource)) return resource?.at(place);

  const target = new Target(pass, resource, { apiVersion: resource.apiVersion, kind, namespace, name }, manager);
  const problem = await target.attempt(async () => {
    const live = await target.fetch();
    return live === null ? undefined : work(target, live);
  });
  if (problem?.reason === 'Forbidden' && (await wentWithItsNamespace(pass, entry))) return undefined;
  // A refused delete has no input that could change, so it is always tried again.
  const refused = problem?.reason === 'Rejected' ? new Problem('Rejected', problem.message, { retry: true }) : problem;
  return reader.awaitRemedy(refused, namespace)?.at(place);
}

async function deleteObject(target: Target, live: KubeObject): Promise<Problem | undefined> {
  const lingering = !isTerminating(live) ? await target.delete(live) : live;
  if (lingering === null || lingering.metadata.uid !== live.metadata.uid) return undefined;
  const finalizers = lingering.metadata.finalizers?.join(', ');
  const why = finalizers ? `; its finalizers are: ${finalizers}` : '';
  return new Problem('Deleting', `waiting for ${describeRef(target.ref)} to go${why}`);
}

/** The account's rights in a namespace go with it, so the account can never see for itself that the object is gone. */
async function wentWithItsNamespace({ services, state }: Pass, { namespace }: InventoryEntry): Promise<boolean> {
  if (namespace === undefined) return false;
  state.memory.listen(`namespace/${namespace}`);
  if (services.hasNamespace(namespace)) return false;
  // The cache may only be late.
  const selection = { resource: NAMESPACES, fieldSelector: `metadata.name=${namespace}`, metadataOnly: true };
  return listAll(services.cluster.client, selection).then(
    (found) => found.length === 0,
    () => false,
  );
}
