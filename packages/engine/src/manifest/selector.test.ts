import { expect, test } from 'vitest';
import { formatSelector, matchesSelector, parseSelector } from './selector.ts';

const requiring = (operator: string, values?: string[], key = 'a'): any => ({
  matchExpressions: [{ key, operator, ...(values && { values }) }],
});

test.each([
  ['', {}, [true, true, true]],
  ['a=1', { matchLabels: { a: '1' } }, [true, false, false]],
  ['a in (1,2)', requiring('In', ['1', '2']), [true, true, false]],
  ['a!=1', requiring('NotIn', ['1']), [false, true, true]],
  ['a', requiring('Exists'), [true, true, false]],
  ['!a', requiring('DoesNotExist'), [false, false, true]],
  ['constructor', requiring('Exists', undefined, 'constructor'), [false, false, false]],
])('the selector %j matches as its query does', (query, selector, matches) => {
  expect(formatSelector(selector)).toBe(query);
  expect([{ a: '1' }, { a: '2' }, undefined].map((labels) => matchesSelector(selector, labels))).toEqual(matches);
});

test('numbers and booleans become label values', () => {
  expect(parseSelector({ matchLabels: { a: 1, b: true } })).toEqual({ matchLabels: { a: '1', b: 'true' } });
});

test.each([
  [{ app: 'web' }, 'labels go under matchLabels'],
  ['app=web', 'must be a map'],
  [{ matchLabels: { a: 'x,b!=y' } }, 'not a valid label value'],
  [{ matchLabels: { a: 'x\n' } }, 'not a valid label value'],
  [{ matchLabels: { a: null } }, 'not a valid label value'],
  [{ matchLabels: { '!a': 'x' } }, 'not a valid label key'],
  [requiring('In', []), 'needs values'],
  [requiring('Exists', ['1']), 'takes no values'],
  [requiring('in', ['1']), 'knows the operators'],
])('%j is refused', (selector, message) => {
  expect(parseSelector(selector)).toContain(message);
});
