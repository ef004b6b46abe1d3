import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CRON_JOB } from '../../../../test/support/builtin-schemas.ts';
import { fit } from './fit.ts';

test.each([
  ['string', 6379, '6379'],
  ['string', true, 'true'],
  ['string', 2n ** 63n - 1n, '9223372036854775807'],
  ['string', null, null],
  ['integer', '6379', 6379],
  ['integer', '-9223372036854775808', -(2n ** 63n)],
  ['number', '0.50', 0.5],
  ['number', '10.0', 10],
  ['number', '3', 3],
  ['boolean', 'false', false],
])('as a %s, %o becomes %o', (type, given, fitted) => {
  expect(fit(given, { type })).toBe(fitted);
});

test.each([
  ['integer', '0644'],
  ['integer', '1.5'],
  ['integer', ' 1'],
  ['integer', ''],
  ['integer', '9223372036854775808'],
  ['integer', true],
  ['number', '0.1234567890123456789'],
  ['number', 'Infinity'],
  ['number', '0x10'],
  ['boolean', 'yes'],
  ['boolean', 1],
])('as a %s, %o would lose something and stays', (type, given) => {
  expect(fit(given, { type })).toBe(given);
});

test('int-or-string and untyped fields are left alone', () => {
  const schema = { properties: { port: { type: 'string', 'x-kubernetes-int-or-string': true }, free: {} } };
  const value = { port: 80, free: { a: '1' }, constructor: 1 };
  expect(fit(value, schema)).toEqual(value);
});

test('with no cluster, labels, env and args still become strings', () => {
  const pod = (v) => ({
    metadata: { annotations: { a: v } },
    spec: { containers: [{ args: [v], env: [{ value: v }], tty: true }] },
  });
  const cronJob = (v) => ({ metadata: { labels: { a: v } }, spec: { jobTemplate: { spec: { template: pod(v) } } } });
  expect(fit(cronJob(1), CRON_JOB)).toEqual(cronJob('1'));
});

test('every int64, double and bool survives the trip through a string', async () => {
  const int64 = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map((n) => (Number.isSafeInteger(Number(n)) ? Number(n) : n));
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((n) => !Number.isInteger(n));
  const typed = fc.oneof(
    fc.tuple(fc.constant('integer'), int64),
    fc.tuple(fc.constant('number'), double),
    fc.tuple(fc.constant('boolean'), fc.boolean()),
  );
  await fc.assert(
    fc.property(typed, ([type, value]) => fit(fit(value, { type: 'string' }), { type }) === value),
    { seed: 1, numRuns: 500 },
  );
});
