import { expect, test } from 'vitest';
import { isLater, NAMESPACES, pathOf, SECRETS } from './resource.ts';

test('a name stays inside its path segment', () => {
  expect(pathOf(SECRETS, 'shop', 'a?b#c d')).toBe('/api/v1/namespaces/shop/secrets/a%3Fb%23c%20d');
  for (const name of ['', '.', '..', 'a/status', 'a%2Fstatus']) {
    expect(() => pathOf(SECRETS, 'shop', name)).toThrow('is not a valid name');
    expect(() => pathOf(SECRETS, name, 'db')).toThrow('is not a valid name');
  }
});

test('a cluster-scoped kind ignores the namespace', () => {
  expect(pathOf(NAMESPACES, 'shop', 'data')).toBe('/api/v1/namespaces/data');
});

test('resource versions compare as numbers of any size, and otherwise by difference', () => {
  expect([isLater('10', '9'), isLater('9', '10'), isLater('10', '10')]).toEqual([true, false, false]);
  expect(isLater('9007199254740993', '9007199254740992')).toBe(true);
  expect([isLater('a', 'b'), isLater('a', 'a'), isLater('1', undefined)]).toEqual([true, false, true]);
});
