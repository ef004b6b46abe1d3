import { keyOf, type InventoryEntry, type Stack } from '@stackwire/api';
import {
  clusterKeyOf,
  describeRef,
  groupKindOf,
  groupOf,
  isNamespace,
  isRemote,
  isSecret,
  isTerminating,
  qualifiedPlural,
  refTo,
  STACKS,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import { Unknown } from '@stackwire/expr/json';
import { resourceOf } from '../evaluate/kinds.ts';
import { isProblem, Problem } from '../evaluate/outcome.ts';
import { clusterToWrite } from '../evaluate/remote.ts';
import { nameSome } from '../manifest/text.ts';
import type { Pass } from '../pass.ts';
import { CONTROLLER, refusalOf } from '../status/refusal.ts';
import { appliesNamespaceOrCrd, claimOfEntry, groupOfCrd } from './inventory.ts';
import { inventorySeenBy, leadsTo, thoseIn } from './references.ts';

// Deleting a Namespace or a CRD takes the objects in it from under whichever Stack has them.

/** Whether deleting this Namespace or CRD would take any of the entries with it. */
export async function holdsAny(pass: Pass, outer: ObjectRef, entries: InventoryEntry[]): Promise<boolean> {
  const named = entries.filter(({ namespace, apiVersion }) =>
    isNamespace(outer) ? namespace === outer.name : groupOf(apiVersion) === groupOfCrd(outer),
  );
  if (named.length === 0) return false;
  const cluster = await clusterToWrite(pass.backend, outer);
  if (isProblem(cluster) || cluster instanceof Unknown) {
    return named.some((entry) => clusterKeyOf(entry) === clusterKeyOf(outer));
  }
  const inside = await thoseIn(pass, cluster, outer, named);
  if (isNamespace(outer)) return inside.length > 0;
  for (const type of new Map(inside.map((entry) => [groupKindOf(entry), entry])).values()) {
    const resource = await resourceOf(cluster, type, { anyVersion: true });
    // In doubt, the CRD stays.
    if (isProblem(resource) || (resource !== null && qualifiedPlural(resource) === outer.name)) return true;
  }
  return false;
}

export function otherStacks({ backend, setup }: Pass): Stack[] {
  return [...backend.cache.allStacks()].filter((other) => keyOf(other) !== setup.key);
}

/** Admission lets a protected Stack go with its namespace, so it is for us to keep the namespace. */
const isProtected = (stack: Stack): boolean => stack.spec.deletionProtection === true && !isTerminating(stack);

/** The inventories of all Stacks, and each protected Stack as if it were a member. */
export function allMembers(pass: Pass): InventoryEntry[] {
  const others = otherStacks(pass);
  const protectedStacks = [pass.stack, ...others]
    .filter(isProtected)
    .map((stack) => ({ ...refTo(STACKS, keyOf(stack)), member: '', layer: 0 }));
  return [...pass.status.inventory(), ...others.flatMap((other) => inventorySeenBy(pass, other)), ...protectedStacks];
}

/** What keeps a Namespace or CRD from being deleted: objects in it that are still `wanted`, or a wait for them to go. */
export type Occupancy = 'wanted' | Problem;

/** Of the Namespaces, CRDs and kubeconfig Secrets among `entries`, those that are occupied even once all the `leaving` entries have gone. */
export async function occupiedAmong(
  pass: Pass,
  entries: InventoryEntry[],
  leaving: InventoryEntry[],
): Promise<Map<InventoryEntry, Occupancy>> {
  const occupied = new Map<InventoryEntry, Occupancy>();
  if (!entries.some((entry) => appliesNamespaceOrCrd(entry) || isSecret(entry))) return occupied;
  const claims = new Set(leaving.map(claimOfEntry));
  const staying = pass.status.inventory().filter((entry) => !claims.has(claimOfEntry(entry)));
  // A deleted Stack never comes back for what it leaves in another cluster, and so has no more use for the kubeconfig.
  const isInUse = leadsTo(isTerminating(pass.stack) ? [] : pass.status.inventory(), pass.setup.namespace);
  for (const secret of entries.filter(isInUse)) occupied.set(secret, 'wanted');
  for (const outer of entries.filter(appliesNamespaceOrCrd)) {
    const ours = isHomeOf(pass.stack, outer) || (await holdsAny(pass, outer, staying));
    const occupancy = ours ? 'wanted' : ((await protection(pass, outer)) ?? (await occupancyByOthers(pass, outer)));
    if (occupancy !== undefined) occupied.set(outer, occupancy);
  }
  return occupied;
}

/** A Stack that pruned its own Namespace would delete itself. */
function isHomeOf(stack: Stack, outer: ObjectRef): boolean {
  return isNamespace(outer) && !isRemote(outer) && outer.name === stack.metadata.namespace && !isTerminating(stack);
}

async function protection({ backend }: Pass, outer: ObjectRef): Promise<Occupancy | undefined> {
  if (!isNamespace(outer) || isRemote(outer)) return undefined;
  const { name: namespace } = outer;
  try {
    const stacks = (await backend.fetchStacks?.(namespace)) ?? [...backend.cache.allStacks()];
    const found = stacks.find((stack) => stack.metadata.namespace === namespace && isProtected(stack));
    if (found === undefined) return undefined;
    backend.wakeOn(`stack/${keyOf(found)}`);
    return 'wanted';
  } catch (error) {
    return refusalOf(error, { who: CONTROLLER, verb: 'list', resource: STACKS, namespace });
  }
}

async function occupancyByOthers(pass: Pass, outer: ObjectRef): Promise<Occupancy | undefined> {
  const awaited: string[] = [];
  for (const other of otherStacks(pass)) {
    if (!(await holdsAny(pass, outer, inventorySeenBy(pass, other)))) continue;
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
