import { LIMITS } from '@stackwire/expr';
import { expect, test } from 'vitest';
import { Costs } from './costs.ts';

test('a Stack that turns out costly makes its namespace suspect, until another turns out cheap', () => {
  const costs = new Costs();
  costs.record('a/1', LIMITS.expressionCost);
  expect([costs.of('a/1'), costs.isSuspect('a'), costs.isSuspect('b')]).toEqual([100, true, false]);
  costs.record('a/2', 10);
  expect([costs.of('a/2'), costs.isSuspect('a')]).toEqual([undefined, false]);
  costs.record('a/1', LIMITS.expressionCost);
  expect(costs.isSuspect('a')).toBe(false);
});

test('a Stack that is gone leaves nothing behind', () => {
  const costs = new Costs();
  costs.record('a/1', LIMITS.expressionCost);
  costs.forget('a/1');
  expect([costs.of('a/1'), costs.isSuspect('a')]).toEqual([undefined, false]);
});
