import { LIMITS } from '@stackwire/expr';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileBody, describeFault } from './compile.ts';

const faults = (body) => compileBody(body).faults.map((fault) => describeFault(fault, body));
const map = { apiVersion: 'v1', kind: 'ConfigMap' };
const apply = { ...map, metadata: { name: 'a' } };
const member = (fields) => ({ resources: [{ name: 'a', ...fields }] });

test.each([
  [member({ value: { x: '${1 +}' } }), 'resource "a", value.x: syntax'],
  [member({ value: '${parms.x}' }), 'did you mean "params"'],
  [member({ value: '${self}' }), 'only in readyWhen'],
  [member({ value: 1, forEach: [1], when: 'each.key == 0' }), 'when: `each` is known only'],
  [member({ value: '${each.vaule}', forEach: [1] }), 'only key and value'],
  [member({ value: 1, when: ' ' }), 'needs quotes'],
  [member({ value: 1, readyWhen: 'a == 1' }), 'a resource is `self`'],
  [member({ value: 1, dependsOn: ['b'] }), 'no resource named "b"'],
  [member({ value: null, apply }), 'exactly one of'],
  [member({ read: map }), 'read.name: is required'],
  [member({ read: { ...map, name: '../x' } }), 'read.name: must be a name'],
  [member({ list: { ...map, selecter: {} } }), 'did you mean "selector"'],
  [member({ apply: 'text' }), 'must be a map'],
  [member({ value: 1, adopt: true }), 'adopt: is only for apply'],
  [member({ apply, generate: { a: {} } }), 'only for a Secret'],
  [member({ apply, recreate: true, deletionPolicy: 'Retain' }), 'cannot go with'],
  [member({ apply, createOnly: ['a..b'] }), 'createOnly[0]: is not a path'],
  [member({ apply, deletionPolicy: '${cluster.version}' }), 'only params and stack'],
  [
    {
      resources: [
        { name: 'a', value: '${b}' },
        { name: 'b', value: 1, dependsOn: ['a'] },
      ],
    },
    'a -> b -> a',
  ],
  [{ imports: [{ name: 'my-db' }] }, 'name the variable with `as`'],
  [{ imports: [{ name: 'params' }] }, 'is reserved'],
  [{ imports: [{ name: 'a' }], ...member({ value: 1 }) }, 'already the name'],
  [{ imports: [{ name: 'db' }], ...member({ value: 1, dependsOn: ['db'] }) }, 'resources only'],
  [{ imports: [{ name: 'db', namespace: '${a}' }], ...member({ value: 1 }) }, 'only params and stack'],
  [{ outputs: [{ name: 'o', exportTo: { namespaces: ['Shop'] } }] }, 'not a valid name'],
  [
    {
      resources: [
        { name: 'a', apply },
        { name: 'b', value: '${a}' },
      ],
      checks: [{ name: 'c', expression: 'b != null' }],
    },
    'cannot depend on the apply "a"; set blocks: Outputs',
  ],
])('%j has one fault', (body, message) => {
  expect(faults(body)).toEqual([expect.stringContaining(message)]);
});

test('whole verbs, their fields and their keys may be expressions, and a name may shadow a built-in', () => {
  const resources = [
    { name: 'cluster', value: { kind: 'Secret' } },
    { name: 'json', read: '${params.target}' },
    { name: 'a', apply: { ...map, metadata: '${json.metadata}' } },
    {
      name: 'b',
      list: { apiVersion: 'v1', kind: '${cluster.kind}', selector: { matchLabels: { '${params.key}': 'x' } } },
    },
  ];
  const checks = [{ name: 'c', expression: 'a != null', blocks: 'Outputs' as const }];
  expect(compileBody({ resources, checks })).toMatchObject({ faults: [], program: { usesCluster: false } });
});

test('a body compiles once', () => {
  const body = member({ value: 1 });
  expect(compileBody(body)).toBe(compileBody(body));
});

test('what is too deep or too long is a limit, and nothing walks into it', () => {
  const abyss = JSON.parse(`${'{"a":'.repeat(9900)}1${'}'.repeat(9900)}`);
  for (const body of [
    member({ list: { ...map, selector: abyss } }),
    member({ value: 1, readyWhen: abyss }),
    member({ apply, createOnly: Array(LIMITS.pathsPerMember + 1).fill('a') }),
    { paramsSchema: abyss },
  ]) {
    expect(compileBody(body).faults.map(({ limit }) => limit)).toEqual([true]);
  }
});

test('a spec that is all faults is read only until there are enough', () => {
  const value = Array.from({ length: 5000 }, () => '${nothing}');
  const resources = ['a', 'b', 'c'].map((name) => ({ name, value }));
  expect(compileBody({ resources }).faults).toHaveLength(LIMITS.faults);
});

test('all the fields of a spec share one budget for compiling', () => {
  const value = Array.from({ length: 15_000 }, () => '${1}');
  const resources = ['a', 'b', 'c', 'd'].map((name) => ({ name, value }));
  expect(compileBody({ resources }).faults).toMatchObject([{ limit: true }]);
});

test('members come after all that they need, in whatever order they are written', async () => {
  const graphs = fc
    .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 12 })
    .map((picks) =>
      picks.map((needs, at) => ({ name: `m${at}`, value: at === 0 ? [] : needs.map((n) => `\${m${n % at}}`) })),
    )
    .chain((members) => fc.shuffledSubarray(members, { minLength: members.length }));
  await fc.assert(
    fc.property(graphs, (resources) => {
      const layers = new Map<string, number>();
      for (const { name, layer, index } of compileBody({ resources }).program.members) {
        const below = resources[index]!.value.map((use) => layers.get(use.slice(2, -1)) ?? NaN);
        expect(layer).toBe(Math.max(-1, ...below) + 1);
        layers.set(name, layer);
      }
      expect(layers.size).toBe(resources.length);
    }),
    { seed: 1 },
  );
});
