import { paced, type Setup } from '@stackwire/engine';
import { OPEN, targetsOf, type Text } from '@stackwire/engine/analyze';
import type { CompiledMember } from '@stackwire/engine/compile';
import { Budget, LIMITS } from '@stackwire/expr';
import type { ClusterConnection } from '../live/services.ts';
import type { Subscriptions } from '../live/subscriptions.ts';
import type { MetadataWatch } from './metadata-watch.ts';

/** A member through which a change in the cluster enters a Stack. */
const isSource = ({ verb, remote }: CompiledMember): boolean => (verb === 'read' || verb === 'list') && !remote;

export function readsAnything({ program, problem }: Setup): boolean {
  return problem === undefined && (program?.members.some(isSource) ?? false);
}

/**
 * After a start, a Stack listens to nothing until its first pass, which may be thousands of passes away. This listens
 * meanwhile to what it reads, as far as its spec tells, so that a real change puts it at the front of the queue.
 * Gives the watches, which may not have started yet.
 */
export async function listenAhead(
  setup: Setup,
  subscriptions: Subscriptions,
  { kinds, watches }: ClusterConnection,
): Promise<MetadataWatch[]> {
  const used: MetadataWatch[] = [];
  const wake = (): void => subscriptions.wake();
  const known = (text: Text): string | undefined => (text === OPEN ? undefined : text);
  const targets = await paced(() => targetsOf(setup, new Budget(LIMITS.expressionCost / 100)));
  for (const [index, { member, apiVersion, kind, ...target }] of targets.entries()) {
    if (!isSource(member) || typeof apiVersion !== 'string' || typeof kind !== 'string') continue;
    const resource = await kinds.discover(apiVersion, kind);
    if (typeof resource !== 'object') continue;
    const namespace = resource.namespaced ? known(target.namespace) : undefined;
    const name = resource.namespaced && namespace === undefined ? undefined : known(target.name);
    const watch = watches.for(resource);
    subscriptions.hold(`ahead/${index}`, () => ({
      close: watch.listen({ onChange: wake, onGap: wake }, namespace, name),
    }));
    used.push(watch);
  }
  return used;
}
