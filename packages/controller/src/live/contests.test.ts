import { expect, test } from 'vitest';
import { Contests } from './contests.ts';

const ref = { apiVersion: 'v1', kind: 'ConfigMap', name: 'env' };
const ownedBy = (manager): any => ({
  metadata: { managedFields: [{ manager, operation: 'Apply', fieldsV1: { 'f:data': { 'f:v': {} } } }] },
});

test('a field is contested only while three of its rounds lie within the last hour', () => {
  let minutes = 0;
  const contests = new Contests(() => minutes * 60_000);
  const contestedAfterRoundAt = (time) => {
    minutes = time;
    contests.note({ ref, manager: 'ours' }, ownedBy('theirs'), ownedBy('ours'));
    return contests.current().length;
  };
  expect([0, 40, 70, 80].map(contestedAfterRoundAt)).toEqual([0, 0, 0, 1]);
  minutes = 101;
  expect(contests.current()).toEqual([]);
});
