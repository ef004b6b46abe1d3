import { keyOf } from '@stackwire/api';
import { droppedOutputs, prunable, rootCause, type Evaluation, type Problem, type PruneHold } from '@stackwire/engine';
import { HANDOVER_POLL_MS, isBeingTakenOver, withdraw } from '../outputs/withdraw.ts';
import type { Pass } from '../pass.ts';
import { removeInOrder } from './remove.ts';

export interface Pruning {
  /** Something that should go has not gone. */
  problem?: Problem | undefined;
  held?: PruneHold | undefined;
  /** The decision needs another pass, after this many milliseconds. */
  againInMs?: number;
}

/** Removes the Outputs and then the objects that the Stack no longer wants, if it is sure of that. */
export async function prune(pass: Pass, evaluation: Evaluation): Promise<Pruning> {
  const { services, setup, state, ledger } = pass;
  const dropped = droppedOutputs(services.graph, setup, services.publishedBy(setup.key));
  for (const output of dropped) state.memory.listen(`users/${keyOf(output)}`);
  const entries = prunable(services.graph, pass, evaluation, { inventory: ledger.entries(), dropped });
  if (!Array.isArray(entries)) return { held: entries };
  if (state.throttle.holdsAWrite) return {};
  if (isBeingTakenOver(pass, dropped)) return { againInMs: HANDOVER_POLL_MS };
  // Watches on different kinds keep no common order, so a remembered answer may be older than the spec.
  if (pass.reader.reusedRead) {
    state.memory.readsExpiredAt = performance.now();
    return { againInMs: 0 };
  }
  const problem = await withdraw(pass, dropped);
  return { problem: problem ?? rootCause((await removeInOrder(pass, entries)).map((leftover) => leftover.problem)) };
}
