import { keyIn, keyOf, type Progress } from '@stackwire/api';
import type { OutputResult } from '../evaluate/outputs.ts';
import { nameSome } from '../manifest/text.ts';
import type { Pass } from '../pass.ts';
import { describePhase } from '../rollout/describe.ts';
import { isBreach } from './contract.ts';
import { progressOf } from './serve.ts';

// What the rollouts of its Outputs mean for the Stack that publishes them.

function rolloutsOf({ backend, setup }: Pass): [output: string, progress: Progress][] {
  return backend.cache.publishedBy(setup.key).flatMap((output) => {
    const progress = progressOf(output);
    return progress ? [[keyOf(output), progress] as [string, Progress]] : [];
  });
}

/** Older values may name what the Stack no longer wants, so it prunes nothing while an importer may have them. */
export function olderValuesInUse(pass: Pass, outputs: readonly OutputResult[]): string | undefined {
  const held = outputs.filter(({ outcome }) => isBreach(outcome)).map(({ name }) => keyIn(pass.setup.namespace, name));
  const served = held.filter((output) => pass.backend.cache.output(output) !== undefined);
  if (served.length > 0) return `importers still have the last good values of Output ${nameSome(served)}`;
  const unfinished = rolloutsOf(pass)
    .filter(([, { phase }]) => phase !== 'Complete')
    .map(([output]) => output);
  if (unfinished.length === 0) return undefined;
  return `importers may still have older values of Output ${nameSome(unfinished)}; see stackwire rollout status`;
}

/** The condition `RolloutHalted`, if it holds. */
export function haltedRollout(pass: Pass): { reason: string; message: string } | undefined {
  const [output, progress] =
    rolloutsOf(pass).find(([, { phase }]) => phase === 'Halted' || phase === 'RolledBack') ?? [];
  return progress && { reason: progress.phase, message: `Output ${output}: ${describePhase(progress)}` };
}

/** What led to the values of this pass. */
export function causeOf({ stack, setup, triggers = [] }: Pass): string {
  const { observedGeneration = -1, template } = stack.status ?? {};
  if (observedGeneration < 0) return `Stack ${setup.key} was created`;
  if (observedGeneration !== stack.metadata.generation) return `the spec of Stack ${setup.key} was edited`;
  if (template?.revision !== undefined && template.revision !== setup.template?.revision) {
    return `StackTemplate ${setup.template?.name} moved to revision ${setup.template?.revision}`;
  }
  return triggers.length > 0
    ? `${triggers.join(', ')} changed`
    : `Stack ${setup.key} ran again, and found other values`;
}
