import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { POD } from '../../../../test/support/builtin-schemas.ts';
import { applyOverlay } from './overlay.ts';
import { formatPathPattern, parsePathPattern } from './path-pattern.ts';

const app = { name: 'app', image: 'app:1', args: ['a', 'b'] };
const side = { name: 'side', image: 'side:1' };
const pod = (...containers) => ({ spec: { containers } });

/** The merged manifest, or the path that is denied. */
function over(manifest, overlay, allow: string[], schema = POD) {
  const result = applyOverlay(
    manifest,
    overlay,
    allow.map((path) => parsePathPattern(path)!),
    schema,
  );
  return 'merged' in result ? result.merged : formatPathPattern(result.denied);
}

test('lists merge by their keys, and one without keys is replaced', () => {
  const overlay = pod({ name: 'side', image: 'side:2' }, { name: 'app', args: ['c'] });
  expect(over(pod(app, side), overlay, ['spec'])).toEqual(pod({ ...app, args: ['c'] }, { ...side, image: 'side:2' }));
});

test("where the schema has no merge keys, an allowed path's selector supplies one", () => {
  const overlay = pod({ name: 'side', tty: true });
  expect(over(pod(app, side), overlay, ['spec.containers[name=side].tty'], {})).toEqual(
    pod(app, { ...side, tty: true }),
  );
});

test.each([
  ['another field', pod({ name: 'app', image: 'x' }), 'spec.containers[name=app].image'],
  ['the same field of another item', pod({ name: 'side', tty: true }), 'spec.containers[name=side].tty'],
  ['a new item', pod({ name: 'new' }), 'spec.containers[name=new].name'],
  [
    'a second entry for an item',
    pod({ name: 'app', tty: true }, { name: 'app', image: 'x' }),
    'spec.containers[name=app].image',
  ],
  ['a removal', pod({ name: 'app', args: null }), 'spec.containers[name=app].args[0]'],
  ['the removal of a parent', { spec: null }, 'spec.containers[name=app].name'],
  ['a change of shape', { spec: { containers: 'none' } }, 'spec.containers'],
  ['an empty map', { spec: { securityContext: {} } }, 'spec.securityContext'],
  ['__proto__', JSON.parse('{"__proto__": {"polluted": true}}'), '__proto__.polluted'],
])('%s is denied', (_, overlay, path) => {
  expect(over(pod(app, side), overlay, ['spec.containers[name=app].tty'])).toBe(path);
});

test('whatever is let through differs from the manifest only under the allowed path, and repeating is free', async () => {
  const key = fc.constantFrom('a', 'b', 'constructor');
  const { tree } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.nat(1), tie('tree'), fc.array(fc.nat(1), { maxLength: 2 })),
    tree: fc.dictionary(key, tie('value'), { maxKeys: 2, noNullPrototype: true }),
  }));
  let merges = 0;
  await fc.assert(
    fc.property(tree, tree, (manifest: any, overlay: any) => {
      const before = structuredClone(manifest);
      expect(over(manifest, before, [], {})).toEqual(before);
      const merged = over(manifest, overlay, ['a'], {});
      expect(manifest).toEqual(before);
      if (typeof merged === 'string') return;
      merges++;
      expect(new Map(Object.entries({ ...merged, a: 0 }))).toEqual(new Map(Object.entries({ ...before, a: 0 })));
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(merges).toBeGreaterThan(50);
});
