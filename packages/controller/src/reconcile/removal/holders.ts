import { keyOf, type InventoryEntry, type Stack } from '@stackwire/api';
import { describeRef } from '@stackwire/api/kubernetes';
import { claimOfEntry, isHolder, isRetained, nameSome, Problem, rootCause } from '@stackwire/engine';
import { holdsAny, inventoryOf, stacksBesides, stacksKeeping } from '../../worlds/holders.ts';
import { Ledger } from '../ledger.ts';
import type { Pass } from '../pass.ts';

// A holder is a Namespace or a CRD. Deleting one takes the objects in it from under whichever Stack has them.

/** A retained object leaves no entry behind, so whichever Stack has a holder of it takes note first. */
export async function noteRetained(pass: Pass, retained: InventoryEntry[]): Promise<Problem | undefined> {
  if (retained.length === 0) return undefined;
  const { cluster, stacks } = pass.services;
  const note = async (ledger: Ledger): Promise<void> => {
    for (const holder of ledger.entries().filter(isUnnoted)) {
      if (await holdsAny(cluster.kinds, holder, retained)) ledger.put({ ...holder, holdsRetained: true });
    }
  };
  await note(pass.ledger);
  const problems: (Problem | undefined)[] = [];
  for (const other of otherStacks(pass).filter((stack) => inventoryOf(stack).some(isUnnoted))) {
    const ledger = new Ledger(other, cluster.client, stacks);
    await note(ledger);
    problems.push((await ledger.save())?.at(`noting what is retained in Stack ${keyOf(other)}`));
  }
  return rootCause(problems);
}

const isUnnoted = (entry: InventoryEntry): boolean => isHolder(entry) && !entry.holdsRetained;

/** Whether a holder has a retained object in it, or a member of any Stack that will be retained when it goes. */
export async function holdsRetained(pass: Pass, holder: InventoryEntry): Promise<boolean> {
  if (!isHolder(holder)) return false;
  if (pass.ledger.find(claimOfEntry(holder))?.holdsRetained) return true;
  const members = [...pass.ledger.entries(), ...otherStacks(pass).flatMap(inventoryOf)];
  return holdsAny(pass.services.cluster.kinds, holder, members.filter(isRetained));
}

/** What keeps a holder from being deleted: objects in it that are still `wanted`, or a wait for them to go. */
export type Keeper = 'wanted' | Problem;

/** The keepers of those holders that have one, if all the `leaving` entries go. */
export async function keepersOf(
  pass: Pass,
  holders: InventoryEntry[],
  leaving: InventoryEntry[],
): Promise<Map<InventoryEntry, Keeper>> {
  const keepers = new Map<InventoryEntry, Keeper>();
  if (holders.length === 0) return keepers;
  const { kinds } = pass.services.cluster;
  const claims = new Set(leaving.map(claimOfEntry));
  const staying = pass.ledger.entries().filter((entry) => !claims.has(claimOfEntry(entry)));
  const occupants = { stack: pass.stack, staying, others: otherStacks(pass) };
  for (const holder of holders) {
    const keeping = await stacksKeeping(kinds, holder, occupants);
    if (keeping.length === 0) continue;
    keepers.set(holder, keeping.includes(pass.stack) ? 'wanted' : keeperAmong(pass, holder, keeping));
  }
  return keepers;
}

function keeperAmong(pass: Pass, holder: InventoryEntry, others: Stack[]): Keeper {
  for (const other of others) {
    pass.state.memory.listen(`stack/${keyOf(other)}`);
    if (!isWorthWaitingFor(pass, other)) return 'wanted';
  }
  const message = `${describeRef(holder)} goes after the objects that it holds of Stack ${nameSome(others.map(keyOf))}`;
  return new Problem('Deleting', message, { retry: true });
}

/** Stacks that are deleted together leave nothing behind. The wait has an end, and is never for one that waits for us. */
function isWorthWaitingFor({ services, stack, setup }: Pass, other: Stack): boolean {
  const { graph, teardownGraceMs } = services;
  const deadline = Date.parse(stack.metadata.deletionTimestamp ?? '') + teardownGraceMs;
  if (other.metadata.deletionTimestamp === undefined || !(Date.now() < deadline)) return false;
  const waitingForUs = [...graph.ancestors(setup.key), ...new Map(graph.allUpstream(setup.key)).keys()];
  return !waitingForUs.includes(keyOf(other));
}

function otherStacks({ services, setup }: Pass): Stack[] {
  return stacksBesides(setup.key, services.stacks.values());
}
