import { API_VERSION } from '@stackwire/api';
import { expect, test } from 'vitest';
import { setUp } from '../evaluate/setup.ts';
import { withCurrentPolicy } from './deletion-policy.ts';
import { Graph } from '../graph/graph.ts';
import { claimOfEntry, patchManager } from './inventory.ts';
import { nodeOf } from '../graph/node.ts';
import { inRemovalOrder, withImportersFirst } from './removal-order.ts';

const entry = (name, layer = 0, fields = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  namespace: 'ns',
  name,
  member: name,
  layer,
  ...fields,
});
const stackOf = (name, spec): any => ({
  apiVersion: API_VERSION,
  kind: 'Stack',
  metadata: { namespace: 'ns', name },
  spec,
});
const names = (layers) => layers.map((layer) => layer.map(({ name }) => name).sort());

test('dependents go first, then accounts and RBAC, then Namespaces and CRDs', () => {
  const entries = [
    entry('namespace', 9, { kind: 'Namespace' }),
    entry('crd', 9, { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }),
    entry('account', 5, { kind: 'ServiceAccount' }),
    entry('binding', 6, { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'RoleBinding' }),
    entry('base', 0),
    entry('lookalike', 0, { apiVersion: 'example.com/v1', kind: 'Namespace' }),
    entry('patched namespace', 1, { kind: 'Namespace', fieldManager: 'm' }),
    entry('top', 10),
  ];
  expect(names(inRemovalOrder(entries))).toEqual([
    ['top'],
    ['patched namespace'],
    ['base', 'lookalike'],
    ['binding'],
    ['account'],
    ['crd', 'namespace'],
  ]);
});

test('a nested Stack goes no later than those that it imports from, through any Stack', () => {
  const specs = {
    producer: { outputs: [{ name: 'a', values: {} }] },
    outsider: { imports: [{ name: 'a' }], outputs: [{ name: 'b', values: {} }] },
    grandchild: { imports: [{ name: 'b' }] },
    child: { outputs: [{ name: 'c', values: {} }] },
    last: { imports: [{ name: 'c' }] },
    unrelated: {},
  };
  const parentOf = (key) => (key === 'ns/grandchild' ? 'ns/child' : undefined);
  const graph = new Graph({ output: () => undefined, namespaceLabels: () => ({}), parentOf });
  const stacks = Object.entries(specs).map(([name, spec]) => stackOf(name, spec));
  for (const stack of stacks) graph.set(nodeOf(stack, setUp(stack, undefined)));
  const nested = (name, layer) => entry(name, layer, { apiVersion: API_VERSION, kind: 'Stack' });
  const entries = [nested('last', 0), nested('unrelated', 0), nested('child', 1), nested('producer', 2)];
  const keys = Object.keys(specs).map((name) => `ns/${name}`);
  expect(names(inRemovalOrder(withImportersFirst(entries, graph, keys)))).toEqual([
    ['child', 'last', 'producer'],
    ['unrelated'],
  ]);
});

test('an instance goes no later than one that its Stack imports from', () => {
  const stacks = [
    stackOf('db.webapp', { outputs: [{ name: 'a', values: {} }] }),
    stackOf('shop.webapp', { imports: [{ name: 'a' }] }),
  ];
  const parentOf = (key) => (key.endsWith('.webapp') ? 'ns/parent' : undefined);
  const graph = new Graph({ output: () => undefined, namespaceLabels: () => ({}), parentOf });
  for (const stack of stacks) graph.set(nodeOf(stack, setUp(stack, undefined)));
  const webApp = { apiVersion: 'example.com/v1', kind: 'WebApp' };
  const entries = [entry('map', 0), entry('shop', 0, webApp), entry('db', 1, webApp)];
  const ordered = withImportersFirst(entries, graph, ['ns/db.webapp', 'ns/shop.webapp']);
  expect(names(inRemovalOrder(ordered))).toEqual([['db', 'shop'], ['map']]);
});

test('an object is one claim under any member or version, while each patch of it is its own', () => {
  const claim = (fields) => claimOfEntry(entry('a', 0, { apiVersion: 'apps/v1', ...fields }));
  expect(claim({ apiVersion: 'apps/v2', member: 'renamed' })).toBe(claim({}));
  const others = [
    { apiVersion: 'other/v1' },
    { namespace: 'x' },
    { fieldManager: 'm' },
    { fieldManager: 'm', member: 'b' },
  ];
  expect(new Set([{}, ...others].map(claim)).size).toBe(5);
});

test('the managers of patches fit the limit, and stay apart however long the names', () => {
  const [first, second] = ['a', 'b'].map((member) => patchManager(`ns/${'x'.repeat(250)}`, member));
  expect([first?.length, first === second]).toEqual([128, false]);
});

const member = (name, deletionPolicy?) => ({
  name,
  deletionPolicy,
  apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'db' } },
});

test.each([
  ['the member gets Retain', undefined, { resources: [member('db', 'Retain')] }, 'Retain'],
  ['the member loses Retain', 'Retain', { resources: [member('db')] }, undefined],
  [
    "the member's Delete beats the Stack's Retain",
    'Retain',
    { deletionPolicy: 'Retain', resources: [member('db', 'Delete')] },
    'Delete',
  ],
  ['a retained member leaves', 'Retain', {}, 'Retain'],
  ['the Stack gets Retain as the member leaves', undefined, { deletionPolicy: 'Retain' }, 'Retain'],
  ['the member is renamed and gets Retain', undefined, { resources: [member('other', 'Retain')] }, 'Retain'],
  ['the template is missing', 'Retain', { templateRef: { name: 'absent' } }, 'Retain'],
  ['the policy does not evaluate', 'Retain', { resources: [member('db', '${params.absent}')] }, 'Retain'],
])('an entry has the right policy when %s', (_, deletionPolicy, spec, expected) => {
  const stack = stackOf('app', spec);
  expect(withCurrentPolicy(entry('db', 0, { deletionPolicy }), stack, setUp(stack, undefined)).deletionPolicy).toBe(
    expected,
  );
});

test('a policy expression that gives Retain and then Delete reaches the entry each time', () => {
  const resources = [member('db', "${params.keep ? 'Retain' : 'Delete'}")];
  const under = (keep, recorded) => {
    const stack = stackOf('app', { params: { keep }, resources });
    return withCurrentPolicy(recorded, stack, setUp(stack, undefined));
  };
  const retained = under(true, entry('db'));
  expect([retained.deletionPolicy, under(false, retained).deletionPolicy]).toEqual(['Retain', 'Delete']);
});

const retains = (metadata, fields = {}, kind = 'ConfigMap') => ({
  name: 'other',
  deletionPolicy: 'Retain',
  apply: { apiVersion: 'v1', kind, metadata },
  ...fields,
});
const UNTOLD = retains({ name: '${each.value}' }, { forEach: 'cluster.apiVersions' });

test.each([
  ['computes the same name', [retains({ name: '${params.name}' })], 'Waiting', [true, true]],
  ['computes another name', [retains({ name: '${stack.name}' })], 'Waiting', [false, false]],
  ['is in another namespace', [retains({ name: 'db', namespace: 'far' })], 'Waiting', [false, false]],
  ['is of another kind', [retains({ name: 'db' }, {}, 'Secret')], 'Waiting', [false, false]],
  ['lists it in a forEach', [retains({ name: '${each.value}' }, { forEach: ['db'] })], 'Waiting', [true, true]],
  ['has a name that cannot be told', [UNTOLD], 'Waiting', [false, true]],
  ['has such a name, and was Ready under some spec', [UNTOLD], 'Ready', [false, true]],
  ['has such a name, beside the member of the entry', [UNTOLD, member('db')], 'Waiting', [false, false]],
  [
    'has left its old name to another member',
    [retains({ name: 'db' }), retains({ name: 'cache' }, { name: 'db', deletionPolicy: 'Delete' })],
    'Waiting',
    [false, true],
  ],
])('pruning and teardown keep the right entries when a retained member %s', (_, resources, state, expected) => {
  const kept = [undefined, '2030-01-01T00:00:00Z'].map((deletionTimestamp) => {
    const stack = {
      ...stackOf('app', { params: { name: 'db' }, resources }),
      status: { resources: [{ name: 'other', state }] },
    };
    stack.metadata.deletionTimestamp = deletionTimestamp;
    return withCurrentPolicy(entry('db'), stack, setUp(stack, undefined)).deletionPolicy === 'Retain';
  });
  expect(kept).toEqual(expected);
});
