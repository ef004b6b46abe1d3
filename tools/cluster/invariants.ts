import { STALLED_REASONS, WAITING_REASONS } from '@stackwire/api';
import { conditionOf, type Live } from './objects.ts';

const STATES = ['Ready', 'Waiting', 'Failed', 'Excluded'];

/** The ways in which a Stack's status breaks kstatus or the table of reasons. Holds at every instant. */
export function brokenInvariants(stack: Live): string[] {
  const { status = {}, metadata } = stack;
  const conditions: Live[] = status.conditions ?? [];
  if (conditions.length === 0) return status.observedGeneration > 0 ? ['it is observed, yet has no conditions'] : [];

  const isTrue = (type: string): boolean => conditionOf(stack, type)?.status === 'True';
  const { reason, message, observedGeneration } = conditionOf(stack, 'Ready') ?? {};
  const waiting = (WAITING_REASONS as readonly string[]).includes(reason);
  const stalled = (STALLED_REASONS as readonly string[]).includes(reason);
  const neverRan = reason === 'Suspended' && isTrue('Suspended') && conditionOf(stack, 'Ready').status === 'Unknown';
  const parts: Live[] = ['imports', 'resources', 'checks', 'outputs'].flatMap((list) => status[list] ?? []);
  const rules: Record<string, boolean> = {
    'Ready has a known reason': waiting || stalled || reason === 'Resolved' || neverRan,
    'Ready is true exactly when its reason is Resolved': isTrue('Ready') === (reason === 'Resolved'),
    'Reconciling is true exactly when the reason is a wait': isTrue('Reconciling') === waiting,
    'Stalled is true exactly when the reason is a failure': isTrue('Stalled') === stalled,
    'a Stack that is not Ready says why': isTrue('Ready') || Boolean(message),
    'no condition is repeated': new Set(conditions.map(({ type }) => type)).size === conditions.length,
    'observedGeneration is not ahead of the spec': status.observedGeneration <= metadata.generation,
    'Ready is of the observed generation': observedGeneration === status.observedGeneration,
    'every part has a known state': parts.every(({ state }) => STATES.includes(state)),
  };
  return Object.keys(rules).filter((rule) => !rules[rule]);
}
