import type { InventoryEntry, Stack } from '@stackwire/api';
import { isTerminating } from '@stackwire/api/kubernetes';
import { Budget, LIMITS } from '@stackwire/expr';
import { isExact, mayName, OPEN, targetsOf, type StaticTarget, type Text } from '../analyze/targets.ts';
import type { Setup } from '../evaluate/setup.ts';
import { inheritedPolicy, isPatch } from './inventory.ts';

/** The entry with the deletion policy that the spec gives it now, whether or not its member can run. */
export function withCurrentPolicy(entry: InventoryEntry, stack: Stack, setup: Setup): InventoryEntry {
  if (isPatch(entry)) return entry;
  const own = setup.policies.has(entry.member) ? setup.policies.get(entry.member) : entry.deletionPolicy;
  const policy = own ?? inheritedPolicy(stack);
  const moved = policy !== 'Retain' && isRetainedByAnother(entry, stack, setup);
  return { ...entry, deletionPolicy: moved ? 'Retain' : policy };
}

/**
 * An edit may move an object to a member that retains it, and the Stack be deleted before that member has run. Pruning
 * waits until it has, and so needs no guess. Teardown cannot wait, and keeps whatever that member may want, unless the
 * entry's own member surely still has it. The state in the status is no evidence, since it may be from an earlier spec.
 */
function isRetainedByAnother(entry: InventoryEntry, stack: Stack, setup: Setup): boolean {
  const deleting = isTerminating(stack);
  if (!deleting && setup.policies.has(entry.member)) return false;
  const byName = appliedByName(setup, stack);
  const candidates = [...(byName.get(entry.name) ?? []), ...(byName.get(OPEN) ?? [])].filter((target) =>
    mayName(target, entry),
  );
  const { own = [], others = [] } = Object.groupBy(candidates, ({ member }) =>
    member.name === entry.member ? 'own' : 'others',
  );
  const inDoubt = deleting && !own.some((target) => target.certain && isExact(target));
  return others.some((target) => {
    const { name, deletionPolicy } = target.member;
    if (deletionPolicy !== undefined && !setup.policies.has(name)) return inDoubt;
    return (setup.policies.get(name) ?? inheritedPolicy(stack)) === 'Retain' && (inDoubt || isExact(target));
  });
}

const applied = new WeakMap<Setup, Map<Text, StaticTarget[]>>();

function appliedByName(setup: Setup, stack: Stack): Map<Text, StaticTarget[]> {
  const known = applied.get(setup);
  if (known !== undefined) return known;
  const mayRetain =
    inheritedPolicy(stack) || setup.program?.members.some(({ deletionPolicy }) => deletionPolicy !== undefined);
  const targets = mayRetain ? targetsOf(setup, new Budget(LIMITS.expressionCost)) : [];
  const byName = Map.groupBy(
    targets.filter(({ member }) => member.verb === 'apply'),
    ({ name }) => name ?? OPEN,
  );
  applied.set(setup, byName);
  return byName;
}
