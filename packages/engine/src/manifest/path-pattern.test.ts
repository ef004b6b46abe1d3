import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { descend, formatPathPattern, parsePathPattern, reachesEnd } from './path-pattern.ts';

test('a path has keys, indexes, selectors, stars and quoted keys', () => {
  expect(parsePathPattern('spec.containers[name=app].env[0].args[*]["a.b/c"][k="x]y"]')).toEqual([
    { key: 'spec' },
    { key: 'containers' },
    { field: 'name', value: 'app' },
    { key: 'env' },
    { index: 0 },
    { key: 'args' },
    'every',
    { key: 'a.b/c' },
    { field: 'k', value: 'x]y' },
  ]);
});

test.each(['', '.a', 'a.', 'a..b', 'a[', 'a[]', 'a[-1]', 'a[0]b', 'a.*', 'a b', "a['b']", 'a[name=]'])(
  '%j is not a path',
  (text) => {
    expect(parsePathPattern(text)).toBeUndefined();
  },
);

test('any path reads back as it is written', async () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.constantFrom('a\nb', '__proto__', '"'));
  const step = fc.oneof(
    fc.constant('every' as const),
    text.map((key) => ({ key })),
    fc.nat().map((index) => ({ index })),
    text.map((value) => ({ field: 'name', value })),
  );
  await fc.assert(
    fc.property(fc.array(step, { minLength: 1 }), (path) => {
      expect(parsePathPattern(formatPathPattern(path))).toEqual(path);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a selector compares a number as text, and selects only in a list', () => {
  const paths = [parsePathPattern('[port=80]')!];
  expect(reachesEnd(descend(paths, 3, { port: 80 }))).toBe(true);
  expect(descend(paths, 3, { port: 81 })).toEqual([]);
  expect(descend(paths, 'key', { port: 80 })).toEqual([]);
});
