import { expect, test } from 'vitest';
import { brokenInvariants } from './invariants.ts';

function stackWith(status: string, reason: string, ...alsoTrue: string[]) {
  const ready = { type: 'Ready', status, reason, message: 'why', observedGeneration: 1 };
  const conditions = [ready, ...alsoTrue.map((type) => ({ type, status: 'True' }))];
  return { metadata: { generation: 1 }, status: { observedGeneration: 1, conditions } };
}

test('conditions that follow the table of reasons break no invariant', () => {
  expect(brokenInvariants(stackWith('True', 'Resolved'))).toEqual([]);
  expect(brokenInvariants(stackWith('False', 'Forbidden', 'Reconciling'))).toEqual([]);
  expect(brokenInvariants(stackWith('False', 'Conflict', 'Stalled'))).toEqual([]);
  expect(brokenInvariants(stackWith('Unknown', 'Suspended', 'Suspended'))).toEqual([]);
});

test.for([
  ['Reconciling', stackWith('True', 'Resolved', 'Reconciling')],
  ['Stalled', stackWith('False', 'Conflict')],
  ['Resolved', stackWith('True', 'Forbidden', 'Reconciling')],
  ['known reason', stackWith('False', 'Oops')],
] as const)('the checker notices a breach of the rule on %s', ([word, stack]) => {
  expect(brokenInvariants(stack)).toEqual([expect.stringContaining(word)]);
});
