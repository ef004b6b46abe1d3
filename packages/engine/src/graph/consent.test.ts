import { expect, test } from 'vitest';
import { exportOfLastValues } from './consent.ts';

const frozen: any = { setup: {}, ofAnotherAccount: true };
const named = (...namespaces) => ({ namespaces });
const selected = (matchLabels, more = {}) => ({ namespaceSelector: { matchLabels, ...more } });
const matchExpressions = [{ key: 'tier', operator: 'In', values: ['dev'] }];

test.each([
  [named('a', 'b'), named('a', 'c'), named('a')],
  [named('a'), named('b'), undefined],
  [undefined, named('a'), undefined],
  [named('a'), named('*'), named('a')],
  [named('*'), selected({ tier: 'dev' }), selected({ tier: 'dev' })],
  [named('a'), selected({}), undefined],
  [selected({}), named('a'), undefined],
  [selected({ tier: 'dev' }), { ...named('a'), ...selected({ tier: 'dev' }) }, selected({ tier: 'dev' })],
  [selected({ tier: 'dev' }), selected({}), selected({ tier: 'dev' })],
  [selected({ tier: 'prod' }), selected({ tier: 'dev' }), selected({ tier: 'prod' }, { matchExpressions })],
])('a frozen export of %j that should be %j settles at %j', (current, wanted, written) => {
  expect(exportOfLastValues(wanted, current, frozen)).toEqual(written);
  expect(exportOfLastValues(wanted, written, frozen)).toEqual(written);
});
