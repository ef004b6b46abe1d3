import { durationMs, type RolloutPolicy } from '@stackwire/api';
import type { Fault } from '@stackwire/expr';
import type { Json } from '@stackwire/expr/json';
import { parseSelector } from '../manifest/selector.ts';

/** What is wrong with a `rollout` that its schema lets through. Paths start at `rollout`. */
export function rolloutFaults({ steps = [], progressDeadline }: RolloutPolicy = {}): Fault[] {
  const faults = steps.flatMap(({ namespaceSelector = {} }, index): Fault[] => {
    const selector = parseSelector(namespaceSelector as Json);
    return typeof selector === 'string'
      ? [{ path: ['rollout', 'steps', index, 'namespaceSelector'], message: selector }]
      : [];
  });
  const instant = progressDeadline !== undefined && durationMs(progressDeadline) === 0;
  return instant ? [...faults, { path: ['rollout', 'progressDeadline'], message: 'must be longer than zero' }] : faults;
}
