import type { KubeObject } from '@stackwire/api/kubernetes';
import type { Problem } from '@stackwire/engine';
import { stacksBesides } from '../../worlds/holders.ts';
import { obstacleToRecreate, terminating } from '../../worlds/update-rules.ts';
import { stashGenerated } from './generated.ts';
import type { Goal } from './target.ts';

/** Deletes an object that cannot be updated, if that is safe and its manifest is valid. Undefined once it is gone. */
export async function makeWay(goal: Goal, live: KubeObject, manifest: KubeObject): Promise<Problem | undefined> {
  const { pass, write, target, entry } = goal;
  const { services, stack, setup, ledger } = pass;
  await target.api.checkCreatable(manifest);
  const others = stacksBesides(setup.key, services.stacks.values());
  const recreation = { stack, setup, write, entry, live, staying: ledger.entries(), others };
  const unsafe =
    (await obstacleToRecreate(services.cluster.kinds, recreation)) ??
    (await stashGenerated(pass, write, live)) ??
    (await ledger.confirm());
  if (unsafe !== undefined) return unsafe;
  return (await target.delete(live)) === null ? undefined : terminating(live);
}
