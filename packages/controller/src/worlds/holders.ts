import { HOLDS_RETAINED, keyOf, type InventoryEntry, type Stack } from '@stackwire/api';
import {
  groupKindOf,
  groupOf,
  isHolderKind,
  isNamespace,
  qualifiedPlural,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import { claimOfEntry, isHomeOf, isProblem } from '@stackwire/engine';
import type { Kinds } from './kinds.ts';

/** Whether deleting this Namespace or CRD would take any of the entries with it. */
export async function holdsAny(served: Kinds, holder: InventoryEntry, entries: InventoryEntry[]): Promise<boolean> {
  if (isNamespace(holder)) return entries.some(({ namespace }) => namespace === holder.name);
  const group = holder.name.slice(holder.name.indexOf('.') + 1);
  const kinds = new Map(
    entries.filter(({ apiVersion }) => groupOf(apiVersion) === group).map((entry) => [groupKindOf(entry), entry]),
  );
  for (const { apiVersion, kind } of kinds.values()) {
    const resource = await served.resourceInAnyVersion(apiVersion, kind);
    // In doubt, the CRD stays.
    if (isProblem(resource) || (resource !== null && qualifiedPlural(resource) === holder.name)) return true;
  }
  return false;
}

/** A Stack with the entries that it goes on wanting, and every other Stack. */
export interface Occupants {
  stack: Stack;
  staying: InventoryEntry[];
  others: Stack[];
}

export function stacksBesides(key: string, stacks: Iterable<Stack>): Stack[] {
  return [...stacks].filter((other) => keyOf(other) !== key);
}

export const inventoryOf = ({ status }: Stack): InventoryEntry[] => status?.inventory ?? [];

/** Whether a holder in the inventory has been found to hold a retained object between two versions of a Stack. */
export function hasNewlyNotedHolder(before: Stack, after: Stack): boolean {
  const noted = (stack: Stack): string[] =>
    inventoryOf(stack)
      .filter(({ holdsRetained }) => holdsRetained)
      .map(claimOfEntry);
  const now = noted(after);
  return now.length > 0 && !new Set(now).isSubsetOf(new Set(noted(before)));
}

/** The Stacks for whose sake a holder stays in the inventory: its own, or else all others that have objects in it. */
export async function stacksKeeping(
  served: Kinds,
  holder: InventoryEntry,
  { stack, staying, others }: Occupants,
): Promise<Stack[]> {
  if (isHomeOf(stack, holder) || (await holdsAny(served, holder, staying))) return [stack];
  const keeping: Stack[] = [];
  for (const other of others) if (await holdsAny(served, holder, inventoryOf(other))) keeping.push(other);
  return keeping;
}

export function saysItHoldsRetained(live: KubeObject): boolean {
  return isHolderKind(live) && live.metadata.annotations?.[HOLDS_RETAINED] !== undefined;
}
