import { keyOf, type InventoryEntry, type Output } from '@stackwire/api';
import type { Evaluation } from '../evaluate/evaluate.ts';
import { rootCause, type Problem } from '../evaluate/outcome.ts';
import { HANDOVER_POLL_MS, inUse, isBeingTakenOver, withdraw } from '../outputs/withdraw.ts';
import type { Pass } from '../pass.ts';
import { unwanted } from './inventory.ts';
import { lossOfImports } from './lost-imports.ts';
import { removeInOrder } from './remove.ts';

/** Nothing is pruned for now, though the Stack is otherwise well. */
export interface PruneHold {
  reason: 'OutputInUse' | 'ImportLost';
  message: string;
}

export interface Pruning {
  /** Something that should go has not gone. */
  problem?: Problem | undefined;
  held?: PruneHold | undefined;
  /** The Namespaces and CRDs that stay for what they hold. */
  kept?: InventoryEntry[];
  /** The decision needs another pass, after this many milliseconds. */
  againInMs?: number;
}

/** Removes the Outputs and then the objects that the Stack no longer wants, if it is sure of that. */
export async function prune(pass: Pass, evaluation: Evaluation): Promise<Pruning> {
  const dropped = droppedOutputs(pass);
  const used = inUse(pass, dropped);
  if (used !== undefined) return { held: { reason: 'OutputInUse', message: `nothing is pruned: ${used.message}` } };
  const entries = evaluation.complete ? unwanted(pass.status.inventory(), evaluation) : [];
  if (!evaluation.complete || entries.length + dropped.length === 0) return {};
  const loss = lossOfImports(pass, evaluation.imports);
  if (loss !== undefined) return { held: { reason: 'ImportLost', message: `nothing is pruned: ${loss}` } };
  if (pass.backend.throttled().holdsAWrite) return {};
  if (isBeingTakenOver(pass, dropped)) return { againInMs: HANDOVER_POLL_MS };
  const unwithdrawn = await withdraw(pass, dropped);
  if (unwithdrawn !== undefined) return { problem: unwithdrawn };
  const leftovers = await removeInOrder(pass, entries);
  const kept = leftovers.filter(({ problem }) => problem === undefined).map(({ entry }) => entry);
  return { problem: rootCause(leftovers.map(({ problem }) => problem)), kept };
}

/** Of the Outputs that the Stack has published, those that it no longer declares. */
function droppedOutputs({ backend: { cache }, setup }: Pass): Output[] {
  const declared = cache.graph.node(setup.key)?.outputs;
  return setup.problem ? [] : cache.publishedBy(setup.key).filter((output) => !declared?.has(keyOf(output)));
}
