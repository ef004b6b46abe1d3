import type { Output, Stack } from '@stackwire/api';
import { NAMESPACES, refTo } from '@stackwire/api/kubernetes';
import { parentOf, type Cache } from '@stackwire/engine';
import { Graph } from '@stackwire/engine/graph';
import type { Simulation } from './simulation.ts';

/** The graph is empty until Stacks are put into it. */
export function cacheOver(simulation: Simulation, isBusy: Cache['isBusy']): Cache {
  const stack = (key: string): Stack | undefined => simulation.stack(key);
  const output = (key: string): Output | undefined => simulation.output(key);
  return {
    graph: new Graph({
      output,
      namespaceLabels: (name) => simulation.namespaceLabels(name),
      parentOf: (key) => parentOf(key, stack),
      unseenKeyUsers: (key, used) => {
        const users = simulation.source.output(key)?.status?.keyUsers?.find((entry) => entry.key === used);
        return users?.importers.filter((importer) => !simulation.source.stack(importer) && !stack(importer)) ?? [];
      },
    }),
    stack,
    output,
    allStacks: () => simulation.allStacks(),
    publishedBy: (key) => simulation.publishedBy(key),
    isTerminating: (name) => simulation.peek(refTo(NAMESPACES, name)) === null,
    isBusy,
  };
}
