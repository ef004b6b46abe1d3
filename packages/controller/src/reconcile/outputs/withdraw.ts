import { keyOf, type Output } from '@stackwire/api';
import { hasCode, OUTPUTS, pathOf, provesAbsent } from '@stackwire/api/kubernetes';
import { outputsInUse, Problem, rootCause } from '@stackwire/engine';
import { isPublishedBy } from '@stackwire/engine/graph';
import { refusalOf } from '../../worlds/refusal.ts';
import type { Pass } from '../pass.ts';

/** How soon to look again while another Stack is about to take an Output over. */
export const HANDOVER_POLL_MS = 50;
const MOST_ATTEMPTS = 4;

/** Why these Outputs cannot go yet, if any is in use. A change among its importers wakes the Stack. */
export function inUse({ services, setup, state }: Pass, outputs: Output[]): Problem | undefined {
  for (const output of outputs) state.memory.listen(`users/${keyOf(output)}`);
  return outputsInUse(services.graph, setup.key, outputs);
}

/** Whether another Stack has declared one of these Outputs and is about to run, and so may yet take it over in place. */
export function isBeingTakenOver({ services, setup }: Pass, outputs: Output[]): boolean {
  return outputs.some((output) => {
    const successor = services.graph.producer(keyOf(output))?.key;
    return successor !== undefined && successor !== setup.key && services.isBusy(successor);
  });
}

/** Deletes the Stack's Outputs. Their Secrets follow by `OutputUpkeep`. */
export async function withdraw(pass: Pass, outputs: Output[]): Promise<Problem | undefined> {
  if (outputs.length === 0) return undefined;
  const unconfirmed = await pass.ledger.confirm();
  return unconfirmed ?? rootCause(await Promise.all(outputs.map((output) => deleteOutput(pass, output))));
}

/** Each try is conditional on the version seen, since the Output may pass to another Stack at any moment. */
async function deleteOutput({ services, setup }: Pass, output: Output): Promise<Problem | undefined> {
  const { client } = services.cluster;
  const { namespace, name } = output.metadata;
  for (let attempt = 1; ; attempt++) {
    try {
      const seen = attempt === 1 ? output : await client.get<Output>(OUTPUTS, namespace, name);
      if (seen === null || !isPublishedBy(seen, setup.key)) return undefined;
      const { uid, resourceVersion } = seen.metadata;
      const body = { preconditions: { uid, resourceVersion } };
      await client.request({ verb: 'delete', path: pathOf(OUTPUTS, namespace, name), body });
      return undefined;
    } catch (error) {
      if (provesAbsent(error, name)) return undefined;
      if (hasCode(error, 409) && attempt < MOST_ATTEMPTS) continue;
      const refusal = refusalOf(error, { who: 'the controller', verb: 'delete', resource: OUTPUTS, namespace, name });
      return new Problem(refusal.reason, refusal.message, { retry: true });
    }
  }
}
