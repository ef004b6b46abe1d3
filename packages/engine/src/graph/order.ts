import type { Graph } from './graph.ts';
import { Multimap } from './multimap.ts';

/** For each Stack, the length of the longest chain of imports above it. One in or below a cycle has none. */
export function importDepths(graph: Graph, stacks: Iterable<string>): Map<string, number> {
  const waiting = new Map([...stacks].map((stack) => [stack, new Set(graph.upstream(stack))]));
  const below = new Multimap<string>();
  const depths = new Map<string, number>();
  for (const [stack, producers] of waiting) {
    if (producers.size === 0) depths.set(stack, 0);
    for (const producer of producers) below.add(producer, stack);
  }
  for (const [producer, depth] of depths) {
    for (const stack of below.get(producer)) {
      const producers = waiting.get(stack);
      if (producers?.delete(producer) && producers.size === 0) depths.set(stack, depth + 1);
    }
  }
  return depths;
}
