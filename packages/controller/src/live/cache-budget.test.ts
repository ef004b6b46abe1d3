import { expect, test } from 'vitest';
import { CacheBudget } from './cache-budget.ts';

test('the namespace that holds the most loses what it has not used for longest', () => {
  const budget = new CacheBudget(100);
  const evicted = [];
  const [quiet, first, second, third, huge] = ['quiet', 'first', 'second', 'third', 'huge'].map((name) => ({
    evict: () => evicted.push(name),
  }));
  budget.keep('a', quiet, 20);
  for (const entry of [first, second, first, third]) budget.keep('b', entry, 30);
  budget.keep('b', huge, 101);
  expect(evicted).toEqual(['second', 'huge']);
  budget.release('a', quiet);
  expect(budget.usage()).toEqual([['b', 60]]);
});
