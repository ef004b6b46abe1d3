import type { InventoryEntry, Stack } from '@stackwire/api';
import { dig, groupOf, isTerminating, textAt } from '@stackwire/api/kubernetes';
import { Budget, compileTemplate, LIMITS } from '@stackwire/expr';
import { hasExpression } from '../compile/member.ts';
import { Context } from '../evaluate/context.ts';
import { placeOf } from '../evaluate/outcome.ts';
import type { Setup } from '../evaluate/setup.ts';
import { inheritedPolicy, isPatch } from './inventory.ts';

/** The entry with the deletion policy that the spec gives it now, whether or not its member can run. */
export function withCurrentPolicy(entry: InventoryEntry, stack: Stack, setup: Setup): InventoryEntry {
  if (isPatch(entry)) return entry;
  const own = setup.policies.has(entry.member) ? setup.policies.get(entry.member) : entry.deletionPolicy;
  const policy = own ?? inheritedPolicy(stack);
  const renamed = policy !== 'Retain' && isRetainedUnderNewName(entry, stack, setup);
  return { ...entry, deletionPolicy: renamed ? 'Retain' : policy };
}

/**
 * A member may be renamed and retained in one edit, and the Stack deleted before that member has run. Pruning waits
 * until it has, and so needs no guess. Teardown cannot wait, and keeps whatever that member may want. The member's
 * state in the status is no evidence, since it may be from an earlier spec.
 */
function isRetainedUnderNewName(entry: InventoryEntry, stack: Stack, setup: Setup): boolean {
  const deleting = isTerminating(stack);
  if (!deleting && setup.policies.has(entry.member)) return false;
  const group = groupOf(entry.apiVersion);
  const candidates = aimsOf(setup).filter(
    (aim) =>
      (aim.name ?? entry.name) === entry.name &&
      (aim.kind ?? entry.kind) === entry.kind &&
      (aim.group ?? group) === group &&
      (entry.namespace === undefined || (aim.namespace ?? entry.namespace) === entry.namespace),
  );
  const isExact = (aim: Aim): boolean => !Object.values(aim).includes(undefined);
  const stillOwn = candidates.some((aim) => aim.member === entry.member && aim.unconditional && isExact(aim));
  return candidates
    .filter(({ member }) => (setup.policies.get(member) ?? inheritedPolicy(stack)) === 'Retain')
    .some((aim) => isExact(aim) || (deleting && !stillOwn));
}

/** Which object an `apply` member means. A part is undefined if `params` and `stack` alone do not tell it. */
interface Aim {
  member: string;
  unconditional: boolean;
  group: string | undefined;
  kind: string | undefined;
  namespace: string | undefined;
  name: string | undefined;
}

const knownAims = new WeakMap<Setup, Aim[]>();

function aimsOf(setup: Setup): Aim[] {
  const aims = knownAims.get(setup) ?? workOutAims(setup);
  knownAims.set(setup, aims);
  return aims;
}

function workOutAims({ program, scope, paramsRefused, namespace: home }: Setup): Aim[] {
  const budget = new Budget(LIMITS.expressionCost);
  const variables = new Set(paramsRefused ? ['stack'] : ['params', 'stack']);
  const declared = { variables, budget: new Budget(LIMITS.compileCost) };
  const valueOf = (text: string | undefined, context: Context): string | undefined => {
    if (text === undefined || !hasExpression(text)) return text || undefined;
    const compiled = compileTemplate(text, declared);
    const value = compiled.faults.length === 0 ? context.renderPublic(compiled, []) : undefined;
    return typeof value === 'string' && value !== '' ? value : undefined;
  };
  const applying = (program?.members ?? []).filter(({ verb }) => verb === 'apply');
  return applying.map(({ name: member, source, when, forEach }) => {
    const context = new Context(placeOf('resource', member), scope, budget);
    const valueAt = (...keys: string[]): string | undefined => valueOf(textAt(source, ...keys), context);
    const apiVersion = valueAt('apiVersion');
    const isAtHome = textAt(source, 'metadata', 'name') !== undefined && !dig(source, 'metadata', 'namespace');
    return {
      member,
      unconditional: !when && !forEach,
      group: apiVersion && groupOf(apiVersion),
      kind: valueAt('kind'),
      namespace: isAtHome ? home : valueAt('metadata', 'namespace'),
      name: valueAt('metadata', 'name'),
    };
  });
}
