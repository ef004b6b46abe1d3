import { keyOf, STALLED_REASONS, WAITING_REASONS, type Stack } from '@stackwire/api';
import { isTerminating } from '@stackwire/api/kubernetes';
import type { Consumer } from './advance.ts';
import { consumerId } from './assignments.ts';

const REASONS = new Set<string>([...WAITING_REASONS, ...STALLED_REASONS]);

/** `reported` is the revision that the Stack's status names. */
export function consumerOf(stack: Stack, step: number, reported: string | undefined): Consumer {
  const { observedGeneration = -1, conditions = [] } = stack.status ?? {};
  const ready = conditions.find(({ type }) => type === 'Ready');
  return {
    key: keyOf(stack),
    id: consumerId(stack),
    step,
    ready: ready?.status === 'True',
    // A tenant can write any text there, and it would go into another's status.
    reason: ready && REASONS.has(ready.reason) ? ready.reason : 'WaitingForReady',
    stalled: conditions.some(({ type }) => type === 'Stalled'),
    reported: observedGeneration === stack.metadata.generation ? reported : undefined,
    resting: stack.spec.suspend === true || isTerminating(stack),
    fresh: observedGeneration < 0,
  };
}

/** The revision of an Output that a Stack's status names. */
export function reportedRevision({ status }: Stack, output: string): string | undefined {
  return status?.imports?.find((entry) => entry.output === output && !entry.remote && entry.revision)?.revision;
}
