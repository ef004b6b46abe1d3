import type { InventoryEntry } from '@stackwire/api';
import { identityOf } from '@stackwire/api/kubernetes';
import { writes } from '../compile/program.ts';
import type { Evaluation } from '../evaluate/evaluate.ts';
import type { MemberResult } from '../evaluate/member.ts';
import type { Pass } from '../pass.ts';
import { claimOfEntry, unwanted } from './inventory.ts';

/** For each object of a `forEach`, by its claim: the entries that were stuck in the last pass that still wanted it. */
export type StuckBeside = ReadonlyMap<string, ReadonlySet<string>>;

/** The entries that are known to be unwanted, though some member may not have run. */
export function knownUnwanted({ status, setup }: Pass, evaluation: Evaluation): InventoryEntry[] {
  if (setup.problem !== undefined) return [];
  const entries = unwanted(status.inventory(), evaluation);
  if (evaluation.complete) return entries;
  const { resources } = evaluation;
  const open = new Set(resources.filter(({ decided, stuck }) => !decided && !stuck).map(({ name }) => name));
  // A stuck entry has a namespace whether or not its kind does.
  const named = new Set(
    resources
      .flatMap(({ stuck = [] }) => stuck.flatMap((ref) => [ref, { ...ref, namespace: undefined }]))
      .map(identityOf),
  );
  return entries.filter((entry) => !open.has(entry.member) && !named.has(identityOf(entry)));
}

/** The members that pruning waits for. */
export function unwritten({ resources }: Evaluation): MemberResult[] {
  return resources.filter(({ member, decided }) => writes(member) && !decided);
}

/** Of the `leaving` entries, those that only their own `forEach` holds, by entries that cannot be their replacements. */
export function pastStuckEntries(pass: Pass, evaluation: Evaluation, leaving: InventoryEntry[]): InventoryEntry[] {
  const [only, ...others] = unwritten(evaluation);
  if (only?.stuck === undefined || others.length > 0) return [];
  const stuck = new Set(only.stuck.map(identityOf));
  return leaving.filter((entry) => {
    const before = pass.carryOver.stuckBeside?.get(claimOfEntry(entry));
    return entry.member === only.name && before !== undefined && stuck.isSubsetOf(before);
  });
}

/** What the next pass needs to know of this one. */
export function stuckBeside(pass: Pass, evaluation: Evaluation): StuckBeside | undefined {
  if (evaluation.complete) return undefined;
  const leaving = new Set(knownUnwanted(pass, evaluation).map(claimOfEntry));
  const stuckIn = new Map(
    evaluation.resources.flatMap(({ name, decided, stuck = decided ? [] : undefined }) =>
      stuck ? [[name, new Set(stuck.map(identityOf))] as const] : [],
    ),
  );
  return new Map(
    pass.status.inventory().flatMap((entry) => {
      const claim = claimOfEntry(entry);
      const stuck =
        (leaving.has(claim) ? undefined : stuckIn.get(entry.member)) ?? pass.carryOver.stuckBeside?.get(claim);
      return stuck?.size ? [[claim, stuck] as const] : [];
    }),
  );
}
