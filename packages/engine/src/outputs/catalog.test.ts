import { expect, test } from 'vitest';
import { catalogStatus } from './catalog.ts';

const output = (name, count, description) => {
  const values = Object.fromEntries(Array.from({ length: count }, (_, at) => [`key${at}`, at]));
  return { metadata: { namespace: 'a', name }, spec: { values, description } };
};
const ALL = { permits: () => true };

test('the largest Output loses its keys first, and the Catalog says so', () => {
  const { outputs, message } = catalogStatus('b', [output('small', 2), output('huge', 30_000)], ALL);
  expect(outputs.map(({ name, keys }) => [name, keys && Object.keys(keys)])).toEqual([
    ['huge', undefined],
    ['small', ['key0', 'key1']],
  ]);
  expect(message).toContain('keys of the largest Outputs are left out');
});

test('however many Outputs there are, a Catalog fits in an object and counts them all', () => {
  const status = catalogStatus(
    'b',
    Array.from({ length: 2000 }, (_, at) => output(`o${at}`, 1, 'x'.repeat(1000))),
    ALL,
  );
  expect(JSON.stringify(status).length).toBeLessThan(1_100_000);
  expect([status.outputCount, status.message]).toEqual([
    2000,
    expect.stringContaining(`${2000 - status.outputs.length} Outputs altogether`),
  ]);
});
