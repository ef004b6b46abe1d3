import type { Stack } from '@stackwire/api';
import { evaluate, problemOf, rootCause, type Problem, type PruneHold } from '@stackwire/engine';
import { prune } from './prune.ts';
import { publish, publishUnknown, updateExports, type OutputChange } from './publish.ts';
import type { MemberChange, PreviewWorld, Use } from './world.ts';

/** What would become of one Stack. */
export interface Forecast {
  key: string;
  stack: Stack;
  /** Why it would not be Ready. */
  problem: Problem | undefined;
  /** Why it was not run. It would then be as it is. */
  idle?: 'suspended' | 'deleting' | 'unknown';
  held?: PruneHold | undefined;
  /** Each after those that it needs, and then what is pruned. */
  members: MemberChange[];
  outputs: OutputChange[];
  uses: Use[];
  /** What could not be seen or tried. */
  notes: string[];
}

/** One pass over a Stack, in the controller's order: evaluate, publish, prune. */
export async function forecast(world: PreviewWorld, hold: Problem | undefined): Promise<Forecast> {
  const evaluated = await evaluate(world.setup, world, hold);
  const published = await publish(world, evaluated);
  const evaluation = { ...evaluated, outputs: published.results };
  const pruning = await prune(world, evaluation);
  const written = Map.groupBy(evaluation.wanted.values(), ({ member }) => member);
  const members = evaluation.resources.flatMap(({ name }) =>
    (written.get(name) ?? []).flatMap((write) => world.changes.get(write) ?? []),
  );
  const open = evaluation.resources.filter(({ member, decided, outcome }) => {
    return !decided && outcome.state === 'Ready' && (member.verb === 'apply' || member.verb === 'patch');
  });
  for (const { name } of open) world.note(`which objects resource "${name}" writes is not known yet`);
  return {
    key: world.setup.key,
    stack: world.stack,
    problem: rootCause([problemOf(evaluation), pruning.problem]),
    held: pruning.held,
    members: [...members, ...pruning.members],
    outputs: [...published.changes, ...pruning.outputs],
    uses: world.uses,
    notes: [...world.notes],
  };
}

/** A Stack that writes nothing still narrows or widens its exports. */
export async function standStill(world: PreviewWorld, idle: NonNullable<Forecast['idle']>): Promise<Forecast> {
  const { setup, stack } = world;
  const outputs = await (idle === 'unknown' ? publishUnknown(world) : updateExports(world));
  const problem = idle === 'suspended' ? setup.problem : undefined;
  return { key: setup.key, stack, problem, idle, members: [], outputs, uses: [], notes: [...world.notes] };
}
