import { expect, test } from 'vitest';
import { placeOf, Problem } from './outcome.ts';

test('a wait names the part that it is for, and sets any other cause apart', () => {
  const inPart = new Problem('WaitingForReady', 'it has no Pods').at(placeOf('resource', 'db'));
  expect(inPart.holdsUp('`db.status`').message).toBe('`db.status` waits for resource "db": it has no Pods');
  expect(new Problem('InvalidParams', 'params.image is required').holdsUp().message).toBe(
    'waits until this is resolved: params.image is required',
  );
});
