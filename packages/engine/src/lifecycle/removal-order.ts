import { keyOf, type InventoryEntry } from '@stackwire/api';
import { groupKindOf, groupOf, isCrd, isRemote, isStack } from '@stackwire/api/kubernetes';
import type { Graph } from '../graph/graph.ts';
import { stackSuffixOf } from '../kinds/names.ts';
import { appliesNamespaceOrCrd, groupOfCrd, isPatch } from './inventory.ts';
import { leadsTo } from './references.ts';
import { isWorkload } from './workloads.ts';

/** A Pod may name these in plain text, which leaves them in the layer of its workload. */
const MOUNTED = new Set(['ConfigMap', 'Secret', 'PersistentVolumeClaim']);

const runsPods = (entry: InventoryEntry): boolean => !isPatch(entry) && isWorkload(entry);

/** Groups entries into the order of their removal: dependents first, then accounts and RBAC, then Namespaces and CRDs. */
export function inRemovalOrder(entries: InventoryEntry[], namespace?: string): InventoryEntry[][] {
  const isAccess = (entry: InventoryEntry): boolean =>
    groupKindOf(entry) === 'ServiceAccount' || groupOf(entry.apiVersion) === 'rbac.authorization.k8s.io';
  const isNeeded = neededByOtherClusters(entries, namespace);
  const stage = (entry: InventoryEntry): number => {
    const own = appliesNamespaceOrCrd(entry) ? 2 : Number(isAccess(entry));
    return !isRemote(entry) && (own > 0 || isNeeded(entry)) ? own + 3 : own;
  };
  const withPods = new Set(entries.filter(runsPods).map(({ layer }) => layer));
  const late = (entry: InventoryEntry): number => Number(withPods.has(entry.layer) && MOUNTED.has(groupKindOf(entry)));
  const sorted = entries.toSorted((a, b) => stage(a) - stage(b) || b.layer - a.layer || late(a) - late(b));
  return [...Map.groupBy(sorted, (entry) => `${stage(entry)}/${entry.layer}/${late(entry)}`).values()];
}

/** What outlasts all objects in other clusters: their kubeconfig Secrets, and whatever is in a layer under either. */
function neededByOtherClusters(entries: InventoryEntry[], namespace?: string): (entry: InventoryEntry) => boolean {
  const remote = entries.filter(isRemote);
  if (remote.length === 0) return () => false;
  const isKubeconfig = leadsTo(remote, namespace);
  const lowest = Math.min(...remote.map(({ layer }) => layer));
  const floor = Math.max(lowest, ...entries.filter(isKubeconfig).map(({ layer }) => layer));
  return (entry) => isKubeconfig(entry) || entry.layer < floor;
}

/**
 * Any workload may be the operator that has to finalize the instances of the CRDs in `inventory`. So those rise above
 * every workload, and what was above the workloads rises with them.
 */
export function withInstancesFirst(entries: InventoryEntry[], inventory: InventoryEntry[]): InventoryEntry[] {
  const groups = new Set(inventory.filter((entry) => !isPatch(entry) && isCrd(entry)).map(groupOfCrd));
  const isInstance = (entry: InventoryEntry): boolean => !isPatch(entry) && groups.has(groupOf(entry.apiVersion));
  const top = entries.filter(runsPods).reduce((highest, { layer }) => Math.max(highest, layer), -1);
  if (!entries.some((entry) => isInstance(entry) && entry.layer <= top)) return entries;
  return entries.map((entry) =>
    isInstance(entry) || entry.layer > top ? { ...entry, layer: entry.layer + top + 1 } : entry,
  );
}

/**
 * A nested Stack stays while its Outputs are in use, so one that imports from it must not be in a later layer. The same
 * goes for an instance's Stack, and for what is nested in either. `stacks` are the keys of all Stacks.
 */
export function withImportersFirst(
  entries: InventoryEntry[],
  graph: Graph,
  stacks: Iterable<string>,
): InventoryEntry[] {
  const stackOf = (entry: InventoryEntry): string =>
    keyOf({ metadata: entry }) + (isStack(entry) ? '' : stackSuffixOf(entry.kind));
  const isNested = (entry: InventoryEntry): boolean =>
    !isPatch(entry) && !isRemote(entry) && (isStack(entry) || graph.ancestors(stackOf(entry)).length > 0);
  const copies = entries.map((entry) => (isNested(entry) ? { ...entry } : entry));
  const nested = new Map(copies.filter(isNested).map((entry) => [stackOf(entry), entry]));
  if (new Set(nested.values().map(({ layer }) => layer)).size < 2) return entries;
  const entryAbove = (stack: string): InventoryEntry | undefined =>
    [stack, ...graph.ancestors(stack)].map((key) => nested.get(key)).find(Boolean);
  const edges = [...stacks].flatMap((stack) => {
    const importer = entryAbove(stack);
    if (importer === undefined) return [];
    const producers = [...graph.allUpstream(stack)].flatMap(([upstream]) => entryAbove(upstream) ?? []);
    return [...new Set(producers)].map((producer) => ({ importer, producer }));
  });
  const isLate = ({ importer, producer }: (typeof edges)[number]): boolean => importer.layer < producer.layer;
  // This ends even in a cycle: a layer only ever rises, and never above the highest that there was at the start.
  while (edges.some(isLate)) for (const edge of edges) if (isLate(edge)) edge.importer.layer = edge.producer.layer;
  return copies;
}
