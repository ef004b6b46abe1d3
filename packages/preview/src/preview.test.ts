import { readYamlDocuments } from '@stackwire/expr/yaml';
import { expect, test } from 'vitest';
import { FilesSource } from './files-source.ts';
import { preview } from './preview.ts';

const yaml = (text) => readYamlDocuments(text)[0].json;
const stack = (name, spec, namespace = 'a') => ({
  apiVersion: 'stackwire.dev/v1alpha1',
  kind: 'Stack',
  metadata: { name, namespace },
  spec: typeof spec === 'string' ? yaml(spec) : spec,
});
const configMap = (name, data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const apply = (name, data, more) => ({ name, apply: configMap(name, data), ...more });
const read = (name, more) => ({ name, read: { apiVersion: 'v1', kind: 'ConfigMap', name, ...more } });
const SERVICE = {
  name: 'svc',
  apply: { apiVersion: 'v1', kind: 'Service', metadata: { name: 'db' }, spec: { ports: [{ port: 1 }] } },
};
const UNKNOWN = '(known after apply)';

async function render(files, apiVersions = []) {
  const { forecasts } = await preview(new FilesSource(files, { kubeVersion: '1.33.1', apiVersions }), {
    files,
    namespace: 'a',
  });
  const changes = forecasts.flatMap(({ members }) => members);
  return {
    reasons: Object.fromEntries(forecasts.flatMap(({ key, problem }) => (problem ? [[key, problem.reason]] : []))),
    data: Object.fromEntries(
      changes.flatMap(({ ref, after }) => (after.data ? [[ref.name, JSON.parse(JSON.stringify(after.data))]] : [])),
    ),
    refs: changes.map(({ ref }) => ref),
  };
}

test('a long chain of imports resolves, whatever the order of its files', async () => {
  const link = (i) =>
    stack(`s${i}`, {
      imports: i > 0 ? [{ name: `s${i - 1}`, as: 'up' }] : [],
      resources: i === 299 ? [apply('last', { n: '${up.n}' })] : [],
      outputs: [{ name: `s${i}`, values: { n: i > 0 ? '${up.n + 1}' : 1 } }],
    });
  const { reasons, data } = await render(Array.from({ length: 300 }, (_, i) => link(299 - i)));
  expect([reasons, data]).toEqual([{}, { last: { n: '299' } }]);
});

test('a Stack sees what a later one applies, and takes back what it made without that', async () => {
  const early = stack('early', {
    resources: [
      read('late', { optional: true }),
      apply('fallback', {}, { when: 'late == null' }),
      apply('copy', '${late.?data}'),
    ],
  });
  const { data } = await render([early, stack('late', { resources: [apply('late', { v: '1' })] })]);
  expect(data).toEqual({ copy: { v: '1' }, late: { v: '1' } });
});

test('what the cluster would assign is unknown downstream too, unless the files hold it', async () => {
  const files = [
    stack('db', {
      resources: [SERVICE],
      outputs: [{ name: 'db', values: { ip: '${svc.spec.clusterIP}', port: '${svc.spec.ports[0].port}' } }],
    }),
    stack('web', {
      imports: [{ name: 'db', waitForReady: true }],
      resources: [apply('env', { url: '${db.ip}:${db.port}', size: '${size(db.ip)}' })],
    }),
    stack('reader', {
      resources: [
        { name: 'svc', read: { apiVersion: 'v1', kind: 'Service', name: 'db' } },
        apply('seen', { ip: '${svc.spec.clusterIP}' }),
      ],
    }),
  ];
  expect(await render(files)).toMatchObject({
    reasons: {},
    data: { env: { url: `${UNKNOWN}:1`, size: UNKNOWN }, seen: { ip: UNKNOWN } },
  });
  const assigned = { ...SERVICE.apply, spec: { clusterIP: '10.0.0.1' } };
  expect((await render([...files, assigned])).data).toEqual({
    env: { url: '10.0.0.1:1', size: '8' },
    seen: { ip: '10.0.0.1' },
  });
});

test('an Output whose very keys are unknown holds up nobody', async () => {
  const { reasons, data } = await render([
    stack('db', { resources: [SERVICE], outputs: [{ name: 'db', values: '${svc.status.loadBalancer}' }] }),
    stack('web', { imports: [{ name: 'db' }], resources: [apply('env', { v: '${db.ingress[0].ip}' })] }),
  ]);
  expect([reasons, data]).toEqual([{}, { env: { v: UNKNOWN } }]);
});

test('a nested Stack is rendered, with params that may be unknown', async () => {
  const paramsSchema = {
    type: 'object',
    properties: { port: { type: 'integer' }, fixed: { type: 'integer', default: 2 } },
  };
  const spec = { paramsSchema, resources: [apply('env', { port: '${params.port + 1}', fixed: '${params.fixed}' })] };
  const template = { ...stack('t', spec), kind: 'StackTemplate' };
  const child = stack('child', { templateRef: { name: 't' }, params: { port: '${svc.spec.ports[0].nodePort}' } });
  const { reasons, data } = await render([
    stack('parent', { resources: [SERVICE, { name: 'child', apply: child }] }),
    template,
  ]);
  expect([reasons, data]).toEqual([{}, { env: { port: UNKNOWN, fixed: '2' } }]);
});

test('a template that applies itself, and a Stack that feeds on its own write, both come to an end', async () => {
  const again = stack('${stack.name}-x', { templateRef: { name: 't' } });
  const template = { ...stack('t', { resources: [{ name: 'again', apply: again }] }), kind: 'StackTemplate' };
  const counter = stack('counter', {
    resources: [
      { ...read('count', { optional: true }), name: 'was' },
      apply('count', { n: "${int(was.?data.n.orValue('0')) + 1}" }),
    ],
  });
  const { reasons } = await render([template, stack('s', { templateRef: { name: 't' } }), counter]);
  expect(reasons).toEqual({ [`a/s${'-x'.repeat(8)}`]: 'LimitExceeded', 'a/counter': 'LimitExceeded' });
});

test("Stacks in each other's way get the controller's reasons", async () => {
  const exportTo = { namespaceSelector: { matchLabels: { tier: 'gold' } } };
  const importer = (namespace) => stack('web', { imports: [{ name: 'db', namespace: 'a' }] }, namespace);
  const { reasons } = await render([
    stack('first', { resources: [apply('same', {})], outputs: [{ name: 'db', exportTo }] }),
    stack('second', { resources: [apply('same', {}, { adopt: true })] }),
    stack('third', { outputs: [{ name: 'db' }] }),
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'gold', labels: { tier: 'gold' } } },
    importer('gold'),
    importer('plain'),
    stack('x', { imports: [{ name: 'y' }], outputs: [{ name: 'x' }] }),
    stack('y', { imports: [{ name: 'x' }], outputs: [{ name: 'y' }] }),
    stack('patcher', { resources: [{ name: 'p', patch: configMap('nothing', {}) }] }),
  ]);
  expect(reasons).toEqual({
    'a/second': 'Conflict',
    'a/third': 'Conflict',
    'plain/web': 'ImportUnavailable',
    'a/x': 'ImportCycle',
    'a/y': 'ImportCycle',
    'a/patcher': 'WaitingForObject',
  });
});

test('the cluster has the version and the kinds that it is told of, and those of its CRDs', async () => {
  const crd =
    yaml(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.w.io},
    spec: {group: w.io, scope: Cluster, names: {kind: Widget}, versions: [{name: v1, served: true}]}}`);
  const has = (type) => `\${cluster.has('${type.replace(' ', "', '")}')}`;
  const types = ['apps/v1 Deployment', 'w.io/v1 Widget', 'a.io/v1 Any', 'b.io/v1 One', 'b.io/v1 Other', 'c.io/v1 None'];
  const widget = { name: 'widget', apply: { apiVersion: 'w.io/v1', kind: 'Widget', metadata: { name: 'w' } } };
  const facts = apply('facts', { v: `\${cluster.version} ${types.map(has).join(' ')}` });
  const { data, refs } = await render([stack('app', { resources: [widget, facts] }), crd], ['a.io/v1', 'b.io/v1/One']);
  expect(data.facts.v).toBe('1.33.1 true true true true false false');
  expect(refs[0]).toEqual({ apiVersion: 'w.io/v1', kind: 'Widget', name: 'w' });
});

test('text that reads like an unknown value is only text', async () => {
  const spec = { resources: [read('source'), apply('copy', { size: '${size(source.data.v)}' })] };
  const { data } = await render([stack('app', spec), configMap('source', { v: UNKNOWN })]);
  expect(data.copy).toEqual({ size: String(UNKNOWN.length) });
});
