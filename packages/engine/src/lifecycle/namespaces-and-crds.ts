import { keyOf, type InventoryEntry, type Stack } from '@stackwire/api';
import {
  describeRef,
  groupKindOf,
  groupOf,
  isNamespace,
  isTerminating,
  qualifiedPlural,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import { resourceOf } from '../evaluate/kinds.ts';
import { isProblem, Problem } from '../evaluate/outcome.ts';
import { nameSome } from '../manifest/text.ts';
import type { Pass } from '../pass.ts';
import { appliesNamespaceOrCrd, claimOfEntry, inventoryOf } from './inventory.ts';

// Deleting a Namespace or a CRD takes the objects in it from under whichever Stack has them.

/** Whether deleting this Namespace or CRD would take any of the entries with it. */
export async function holdsAny({ backend }: Pass, outer: ObjectRef, entries: InventoryEntry[]): Promise<boolean> {
  if (isNamespace(outer)) return entries.some(({ namespace }) => namespace === outer.name);
  const group = outer.name.slice(outer.name.indexOf('.') + 1);
  const kinds = new Map(
    entries.filter(({ apiVersion }) => groupOf(apiVersion) === group).map((entry) => [groupKindOf(entry), entry]),
  );
  for (const type of kinds.values()) {
    const resource = await resourceOf(backend.local, type, { anyVersion: true });
    // In doubt, the CRD stays.
    if (isProblem(resource) || (resource !== null && qualifiedPlural(resource) === outer.name)) return true;
  }
  return false;
}

export function otherStacks({ backend, setup }: Pass): Stack[] {
  return [...backend.cache.allStacks()].filter((other) => keyOf(other) !== setup.key);
}

/** The inventories of all Stacks. */
export function allMembers(pass: Pass): InventoryEntry[] {
  return [...pass.status.inventory(), ...otherStacks(pass).flatMap(inventoryOf)];
}

/** What keeps a Namespace or CRD from being deleted: objects in it that are still `wanted`, or a wait for them to go. */
export type Occupancy = 'wanted' | Problem;

/** Of the Namespaces and CRDs among `entries`, those that are occupied even once all the `leaving` entries have gone. */
export async function occupiedAmong(
  pass: Pass,
  entries: InventoryEntry[],
  leaving: InventoryEntry[],
): Promise<Map<InventoryEntry, Occupancy>> {
  const occupied = new Map<InventoryEntry, Occupancy>();
  if (!entries.some(appliesNamespaceOrCrd)) return occupied;
  const claims = new Set(leaving.map(claimOfEntry));
  const staying = pass.status.inventory().filter((entry) => !claims.has(claimOfEntry(entry)));
  for (const outer of entries.filter(appliesNamespaceOrCrd)) {
    const ours = isHomeOf(pass.stack, outer) || (await holdsAny(pass, outer, staying));
    const occupancy = ours ? 'wanted' : await occupancyByOthers(pass, outer);
    if (occupancy !== undefined) occupied.set(outer, occupancy);
  }
  return occupied;
}

/** A Stack that pruned its own Namespace would delete itself. */
function isHomeOf(stack: Stack, outer: ObjectRef): boolean {
  return isNamespace(outer) && outer.name === stack.metadata.namespace && !isTerminating(stack);
}

async function occupancyByOthers(pass: Pass, outer: ObjectRef): Promise<Occupancy | undefined> {
  const awaited: string[] = [];
  for (const other of otherStacks(pass)) {
    if (!(await holdsAny(pass, outer, inventoryOf(other)))) continue;
    pass.backend.wakeOn(`stack/${keyOf(other)}`);
    if (!isWorthWaitingFor(pass, other)) return 'wanted';
    awaited.push(keyOf(other));
  }
  if (awaited.length === 0) return undefined;
  const message = `${describeRef(outer)} goes after the objects that it holds of Stack ${nameSome(awaited)}`;
  return new Problem('Deleting', message, { retry: true });
}

/** Stacks that are deleted together leave nothing behind. The wait has an end, and is never for one that waits for us. */
function isWorthWaitingFor({ backend, stack, setup, teardownGraceMs }: Pass, other: Stack): boolean {
  const { graph } = backend.cache;
  const deadline = Date.parse(stack.metadata.deletionTimestamp ?? '') + teardownGraceMs;
  if (!isTerminating(other) || !(Date.now() < deadline)) return false;
  const waitingForUs = [...graph.ancestors(setup.key), ...new Map(graph.allUpstream(setup.key)).keys()];
  return !waitingForUs.includes(keyOf(other));
}
