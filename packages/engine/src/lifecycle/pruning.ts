import { keyIn, keyOf, type InventoryEntry, type Output, type Stack } from '@stackwire/api';
import type { Evaluation } from '../evaluate/evaluate.ts';
import type { ImportResult } from '../evaluate/imports.ts';
import { Problem } from '../evaluate/outcome.ts';
import type { Setup } from '../evaluate/setup.ts';
import type { Graph } from '../graph/graph.ts';
import { unwanted } from './inventory.ts';

/** Nothing is pruned for now, though the Stack is otherwise well. */
export interface PruneHold {
  reason: 'OutputInUse' | 'ImportLost';
  message: string;
}

const MOST_NAMED = 10;

export function nameSome(names: readonly string[]): string {
  return (
    names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '')
  );
}

/** Why these Outputs of a Stack cannot go yet, if any is in use. */
export function outputsInUse(graph: Graph, stackKey: string, outputs: Output[]): Problem | undefined {
  const uses = outputs.map(keyOf).flatMap((key) => {
    const users = graph.users(key, stackKey);
    return users.length === 0 ? [] : [`Output ${key} is still imported by ${nameSome(users)}`];
  });
  if (uses.length === 0) return undefined;
  return new Problem('OutputInUse', `${uses.join('; ')}; remove those imports, or delete the Output by hand`);
}

/** Of the Outputs that a Stack has published, those that it no longer declares. */
export function droppedOutputs(graph: Graph, setup: Setup, published: Output[]): Output[] {
  const declared = graph.node(setup.key)?.outputs;
  return setup.problem === undefined ? published.filter((output) => !declared?.has(keyOf(output))) : [];
}

/** The entries that go with the dropped Outputs, or what holds them all. Undefined if nothing is known to be unwanted. */
export function prunable(
  graph: Graph,
  { stack, setup }: { stack: Stack; setup: Setup },
  evaluation: Evaluation,
  { inventory, dropped }: { inventory: InventoryEntry[]; dropped: Output[] },
): InventoryEntry[] | PruneHold | undefined {
  const used = outputsInUse(graph, setup.key, dropped);
  if (used !== undefined) return { reason: 'OutputInUse', message: `nothing is pruned: ${used.message}` };
  if (!evaluation.complete) return undefined;
  const entries = unwanted(inventory, evaluation);
  if (entries.length + dropped.length === 0) return undefined;
  const loss = lossOfImports(stack, setup, evaluation.imports);
  return loss === undefined ? entries : { reason: 'ImportLost', message: `nothing is pruned: ${loss}` };
}

/** Says which optional imports had resolved under this spec and do not now, if any. Nothing may be deleted meanwhile. */
export function lossOfImports(stack: Stack, setup: Setup, imports: readonly ImportResult[]): string | undefined {
  const { revision, names = [] } = stack.status?.resolvedImports ?? {};
  if (revision !== setup.revision) return undefined;
  const lost = imports
    .filter(
      ({ resolved, wired: { source } }) => !resolved && source && names.includes(keyIn(source.namespace, source.name)),
    )
    .map(({ name }) => JSON.stringify(name));
  if (lost.length === 0) return undefined;
  return `the optional import ${nameSome(lost)} had resolved and is lost; restore it, or edit the spec`;
}
