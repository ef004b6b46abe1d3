import { expect, test } from 'vitest';
import { POD } from '../../../../test/support/builtin-schemas.ts';
import { leaveToOthers } from './create-only.ts';
import { parsePathPattern } from './path-pattern.ts';

const update = (manifest, live, path: string) =>
  leaveToOthers({ spec: manifest }, { spec: live }, [parsePathPattern(`spec.${path}`)!], POD)['spec'];

test('a create-only field is left out of an update', () => {
  expect(update({ replicas: 1, paused: true }, { replicas: 5 }, 'replicas')).toEqual({ paused: true });
});

test('an item that the live object does not have yet is being created, and keeps its fields', () => {
  const containers = [
    { name: 'old', image: 'a' },
    { name: 'new', image: 'b' },
  ];
  expect(update({ containers }, { containers: [{ name: 'old', image: 'z' }] }, 'containers[*].image')).toEqual({
    containers: [{ name: 'old' }, { name: 'new', image: 'b' }],
  });
});

test('inside an atomic list the live value is repeated, found by name or else by position', () => {
  const routes = (...weights: [string, number][]) => ({ routes: weights.map(([name, weight]) => ({ name, weight })) });
  expect(update(routes(['a', 1], ['b', 1]), routes(['b', 9], ['a', 8]), 'routes[name=b].weight')).toEqual(
    routes(['a', 1], ['b', 9]),
  );
  expect(update({ steps: [1, 2] }, { steps: [8, 9] }, 'steps[1]')).toEqual({ steps: [1, 9] });
});
