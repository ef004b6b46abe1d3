import { dig, textAt } from '@stackwire/api/kubernetes';
import { Context, isProblem, paced, placeOf, type Setup } from '@stackwire/engine';
import type { CompiledMember } from '@stackwire/engine/compile';
import { Budget, LIMITS } from '@stackwire/expr';
import type { Json } from '@stackwire/expr/json';
import type { MetadataWatch } from '../watches/metadata-watch.ts';
import type { Cluster } from '../worlds/access.ts';
import type { Memory } from '../worlds/memory.ts';

/** The members through which a change in the cluster enters a Stack. */
export function sourcesOf({ program, problem }: Setup): CompiledMember[] {
  const members = problem === undefined ? (program?.members ?? []) : [];
  return members.filter(({ verb, remote }) => (verb === 'read' || verb === 'list') && remote === undefined);
}

/**
 * After a start, a Stack listens to nothing until its first pass, which may be thousands of passes away. This listens
 * meanwhile to what it reads, as far as its spec tells, so that a real change puts it at the front of the queue.
 * Gives the doorbells, which may not have started yet.
 */
export async function listenAhead(
  setup: Setup,
  memory: Memory,
  { kinds, doorbells }: Cluster,
): Promise<MetadataWatch[]> {
  const bells: MetadataWatch[] = [];
  const context = new Context(placeOf('resource', ''), setup.scope, new Budget(LIMITS.expressionCost / 100));
  for (const member of sourcesOf(setup)) {
    const resource =
      member.literalType && (await kinds.resource(member.literalType.apiVersion, member.literalType.kind));
    if (!resource || isProblem(resource)) continue;
    const target = await paced(() => context.renderPublic(member.body, []));
    const scope = isProblem(target) ? [] : scopeOf(target, resource.namespaced ? setup.namespace : undefined);
    const bell = doorbells.for(resource);
    const ring = (): void => memory.ring();
    memory.hold(`ahead/${member.name}`, () => ({ close: bell.listen({ onChange: ring, onGap: ring }, ...scope) }));
    bells.push(bell);
  }
  return bells;
}

function scopeOf(target: Json, ownNamespace: string | undefined): [namespace?: string, name?: string] {
  if (dig(target, 'allNamespaces') === true) return [];
  return [ownNamespace && (textAt(target, 'namespace') || ownNamespace), textAt(target, 'name')];
}
