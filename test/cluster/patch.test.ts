import { conditionOf, expect, test } from '../support/harness.ts';
import { configMap, markOf } from '../support/members.ts';

const patches = (data, fields = {}) => ({
  resources: [{ name: 'tweak', patch: configMap('shared', data), ...fields }],
});
const gitops = (team, data) => team.put(configMap('shared', data), 'gitops');

/** Sets the Stack's spec, and gives the data of the patched object once it is Ready. */
async function dataAfter(team, spec) {
  await team.stack('app', spec);
  await team.ready('app');
  return (await team.get('ConfigMap/shared')).data;
}

test('a patch waits for its object, comes back with it, and takes away only what it added', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', patches({ ours: 'x' }));
  await team.reason('app', 'WaitingForObject', 'never creates');
  expect(await team.find('ConfigMap/shared')).toBeNull();
  await gitops(team, { theirs: 'y' });
  expect(markOf(await team.expect('ConfigMap/shared', { data: { ours: 'x' } }))).toBeUndefined();

  await team.delete('ConfigMap/shared');
  await team.reason('app', 'WaitingForObject');
  await gitops(team, { theirs: 'y' });
  await team.ready('app');
  await team.patch('ConfigMap/shared', { data: { ours: null } });
  await team.expect('ConfigMap/shared', { data: { ours: 'x' } });

  await team.delete('Stack/app');
  await team.gone('Stack/app');
  const { data, metadata } = await team.get('ConfigMap/shared');
  expect([data, metadata.managedFields.map(({ manager }) => manager)]).toEqual([{ theirs: 'y' }, ['gitops']]);
});

test("another manager's field is a Conflict that names it, and ends when that manager lets go", async ({ scene }) => {
  const team = await scene.tenant();
  await gitops(team, { mode: 'theirs', other: 'y' });
  await team.stack('app', patches({ mode: 'ours' }));
  await team.reason('app', 'Conflict', 'data.mode', '"gitops"', 'forceConflicts');
  expect((await team.get('ConfigMap/shared')).data.mode).toBe('theirs');
  await gitops(team, { other: 'y' });
  await team.expect('ConfigMap/shared', { data: { mode: 'ours' } });
});

test('fields taken by force keep their last value, whether they or the patch go', async ({ scene }) => {
  const team = await scene.tenant();
  const force = { forceConflicts: true };
  await gitops(team, { a: '0', b: '0' });
  expect(await dataAfter(team, patches({ a: '1', b: '1', added: '1' }, force))).toEqual({ a: '1', b: '1', added: '1' });
  expect(await dataAfter(team, patches({ a: '2', added: '2' }, force))).toEqual({ a: '2', b: '1', added: '2' });
  expect(await dataAfter(team, {})).toEqual({ a: '2', b: '1' });
  expect((await team.get('ConfigMap/shared')).metadata.managedFields).toBeUndefined();
});

test('a field that a patch once took outlives later patches of its map, and is free for any manager', async ({
  scene,
}) => {
  const team = await scene.tenant();
  await team.put(configMap('shared', { taken: '0' }, { labels: { by: 'gitops' } }), 'gitops');
  for (const spec of [patches({ taken: '1' }, { forceConflicts: true }), {}, patches({ added: '1' })]) {
    await dataAfter(team, spec);
  }
  expect(await dataAfter(team, {})).toEqual({ taken: '1' });
  const { managedFields } = (await team.get('ConfigMap/shared')).metadata;
  expect(JSON.stringify(managedFields)).not.toContain('taken');
});

test('a renamed patch keeps its fields, may change them, and remembers which it took', async ({ scene }) => {
  const team = await scene.tenant();
  await gitops(team, { taken: '0' });
  await dataAfter(team, patches({ taken: '1', changed: '1', dropped: '1' }, { forceConflicts: true }));
  const renamed = patches({ taken: '2', changed: '2' }, { name: 'renamed' });
  expect(await dataAfter(team, renamed)).toEqual({ taken: '2', changed: '2' });
  expect(await dataAfter(team, {})).toEqual({ taken: '2' });
});

test('the patches of several members and Stacks come and go apart, and Retain keeps none', async ({ scene }) => {
  const team = await scene.tenant();
  await gitops(team, undefined);
  await team.stack('other', { ...patches({ c: '3' }), deletionPolicy: 'Retain' });
  await team.ready('other');
  const [a, b] = [patches({ a: '1' }), patches({ b: '2' }, { name: 'second' })];
  expect(await dataAfter(team, { resources: [...a.resources, ...b.resources] })).toEqual({ a: '1', b: '2', c: '3' });
  await team.delete('Stack/other');
  await team.gone('Stack/other');
  expect(await dataAfter(team, b)).toEqual({ b: '2' });
});

test('a patch that moves to another object leaves the first, and never brings back a deleted one', async ({
  scene,
}) => {
  const team = await scene.tenant();
  await gitops(team, { theirs: 'y' });
  await team.put(configMap('next'));
  await dataAfter(team, patches({ ours: 'x' }));
  const moved = { resources: [{ name: 'tweak', patch: configMap('next', { ours: 'x' }) }] };
  expect(await dataAfter(team, moved)).toEqual({ theirs: 'y' });
  await team.delete('ConfigMap/next');
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect(await team.find('ConfigMap/next')).toBeNull();
});

test('a container that a patch added to a list goes with it, and an image that it took stays', async ({ scene }) => {
  const team = await scene.tenant();
  const template = (...containers) => ({
    apiVersion: 'v1',
    kind: 'PodTemplate',
    metadata: { name: 'web' },
    template: { spec: { containers } },
  });
  await team.put(template({ name: 'app', image: 'app:1' }), 'gitops');
  const patch = template({ name: 'app', image: 'app:2' }, { name: 'proxy', image: 'proxy:1' });
  await team.stack('app', { resources: [{ name: 'tweak', patch, forceConflicts: true }] });
  await team.ready('app');
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.get('PodTemplate/web')).template.spec.containers).toMatchObject([{ name: 'app', image: 'app:2' }]);
});

test('a taken key that was computed from a secret keeps its value, and stays out of status', async ({ scene }) => {
  const team = await scene.tenant();
  const secret = { apiVersion: 'v1', kind: 'Secret' };
  await team.secret('source', { key: 'hunter2-key' });
  await team.secret('shared', { 'hunter2-key': 'theirs' });
  const stringData = { '${source.stringData.key}': 'ours', added: 'x' };
  await team.stack('app', {
    resources: [
      { name: 'source', read: { ...secret, name: 'source' } },
      { name: 'tweak', forceConflicts: true, patch: { ...secret, metadata: { name: 'shared' }, stringData } },
    ],
  });
  await team.ready('app');
  await scene.assertNoLeak('hunter2-key');
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.get('Secret/shared')).data).toEqual({ 'hunter2-key': btoa('ours') });
});

const RETAIN = { deletionPolicy: 'Retain' };

test("a retained patch leaves its fields, and no patch inherits the Stack's policy", async ({ scene }) => {
  const team = await scene.tenant();
  await gitops(team, { theirs: 'y' });
  await dataAfter(team, patches({ pruned: '1' }));
  await dataAfter(team, patches({ pruned: '1' }, RETAIN));
  expect(await dataAfter(team, {})).toEqual({ theirs: 'y', pruned: '1' });

  const kept = patches({ pruned: '2', kept: '1' }, { name: 'kept', ...RETAIN }).resources;
  await dataAfter(team, { ...RETAIN, resources: [...kept, ...patches({ gone: '1' }, { name: 'plain' }).resources] });
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.get('ConfigMap/shared')).data).toEqual({ theirs: 'y', pruned: '2', kept: '1' });
});

test('the fields of a renamed patch follow the policy under its new name', async ({ scene }) => {
  const team = await scene.tenant();
  await gitops(team, { theirs: 'y' });
  await dataAfter(team, patches({ a: '1' }, RETAIN));
  await dataAfter(team, patches({ a: '1' }, { name: 'second' }));
  expect(await dataAfter(team, {})).toEqual({ theirs: 'y' });

  await dataAfter(team, patches({ a: '1' }));
  await team.stack('app', { suspend: true, ...patches({ a: '1' }, { name: 'second', ...RETAIN }) });
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.get('ConfigMap/shared')).data).toEqual({ theirs: 'y', a: '1' });
});

test("a Conflict with a GitOps tool's manager says what works, which force does not", async ({ scene }) => {
  const team = await scene.tenant();
  await team.put(configMap('shared', { mode: 'theirs' }), 'kustomize-controller');
  await team.stack('app', patches({ mode: 'ours' }));
  const stack = await team.reason('app', 'Conflict', '"kustomize-controller"', 'spec.ignore');
  expect(conditionOf(stack, 'Ready').message).not.toContain('forceConflicts');
});

test('a patch that version 0.1.0 wrote with a blank key stays as it is until its manifest changes', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const source = { name: 'source', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'source' } };
  await team.stack('app', { resources: [source, ...patches({ blank: null, v: '${source.data.v}' }).resources] });
  await team.reason('app', 'WaitingForObject');
  await gitops(team, { theirs: 'y' });
  const before = await team.put(configMap('shared', { blank: null, v: '1' }), `stackwire/${team.name}/app/tweak`);
  await team.configMap('source', { v: '1' });
  await team.ready('app');
  expect(await team.get('ConfigMap/shared')).toEqual(before);

  await team.configMap('source', { v: '2' });
  expect((await team.expect('ConfigMap/shared', { data: { v: '2' } })).data).toEqual({ theirs: 'y', v: '2' });
});

const text = { type: 'string' };
const widgetSchema = (properties) => ({ type: 'object', properties: { spec: { type: 'object', properties } } });

test('a patch is changed and released after the version that it was written in has gone', async ({ scene }) => {
  const team = await scene.tenant();
  const { apiVersion, kind, qualified, crd } = await scene.install(
    scene.kind({ schema: widgetSchema({ a: text, b: text }) }),
  );
  const [v1] = crd.spec.versions;
  const widget = (version, name, spec) => ({
    apiVersion: apiVersion.replace(/v1$/, version),
    kind,
    metadata: { name },
    spec,
  });
  const patching = (version, name, b) => ({ resources: [{ name: 'tweak', patch: widget(version, name, { b }) }] });
  for (const name of ['changed', 'released']) {
    await team.put(widget('v1', name, { a: 'theirs' }), 'gitops');
    await team.stack(name, patching('v1', name, 'one'));
    await team.ready(name);
  }
  const versions = [
    { ...v1, served: false },
    { ...v1, name: 'v2', storage: false },
  ];
  await scene.objects.put({ ...crd, spec: { ...crd.spec, versions } });
  await team.reason('changed', 'WaitingForKind');
  scene.cluster.admin.forgetKinds();

  await team.stack('changed', patching('v2', 'changed', 'two'));
  await team.stack('released', {});
  await Promise.all(['changed', 'released'].map((name) => team.ready(name)));
  expect((await team.list(qualified)).map(({ spec }) => spec)).toEqual([{ a: 'theirs', b: 'two' }, { a: 'theirs' }]);
});

test('a map of a custom kind that loses the last key of a patch is empty, or goes with the patch', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const map = { type: 'object', additionalProperties: text };
  const { apiVersion, kind, qualified } = await scene.install(
    scene.kind({ schema: widgetSchema({ a: text, added: map, theirs: map }) }),
  );
  const widget = (spec) => ({ apiVersion, kind, metadata: { name: 'w' }, spec });
  const specAfter = async (spec) => {
    await team.stack('app', { resources: spec ? [{ name: 'tweak', patch: widget(spec) }] : [] });
    await team.ready('app');
    return (await team.get(`${qualified}/w`)).spec;
  };
  await team.put(widget({ a: '1', theirs: {} }), 'gitops');
  await specAfter({ added: { k: 'v' } });
  expect(await specAfter({ added: {} })).toEqual({ a: '1', added: {}, theirs: {} });
  await specAfter({ added: { k: 'v' }, theirs: { k: 'v' } });
  expect(await specAfter(undefined)).toEqual({ a: '1', theirs: {} });
});
