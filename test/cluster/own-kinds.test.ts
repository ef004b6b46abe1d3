import assert from 'node:assert/strict';
import { API_VERSION, FORCE_DELETE } from '@stackwire/api';
import { conditionOf } from '../../tools/cluster/objects.ts';
import { eventually, expect, isolatedTest, test } from '../support/harness.ts';
import { DOMAIN_AND_REPLICAS, hasReason, WebApps } from '../support/own-kinds.ts';
import { command, inPhase, stepFor } from '../support/rollouts.ts';

const CONTROLLER = 'system:serviceaccount:stackwire-system:stackwire';
const SLOW = { metadata: { finalizers: ['example.com/slow'] } };
const withParams = (properties, more = {}) => ({
  paramsSchema: { ...DOMAIN_AND_REPLICAS, properties: { ...DOMAIN_AND_REPLICAS.properties, ...properties }, ...more },
});

test('a user with a right on the kind alone gets status, columns, the root cause and Events', async ({ scene }) => {
  const team = await scene.tenant();
  const apps = await new WebApps(scene).serve({ imports: [{ name: 'site' }] }, { columns: ['url'] });
  await team.grant([apps.everyRight, { apiGroups: [''], resources: ['events'], verbs: ['list'] }], 'dev');
  const kubectl = (...args) => scene.cluster.kubectl([...args, '-n', team.name, '--as=dev']);
  await team.as('dev').put(apps.instance('shop'));
  const waiting = await hasReason(team, apps.ref('shop'), 'ImportUnavailable');
  expect(conditionOf(waiting, 'Reconciling').message).toContain('site');
  await eventually(async () => {
    const [event] = await team.events('shop');
    assert.partialDeepStrictEqual(event, {
      reason: 'ImportUnavailable',
      involvedObject: { uid: waiting.metadata.uid },
    });
  });

  await team.put({ apiVersion: API_VERSION, kind: 'Output', metadata: { name: 'site' }, spec: { values: {} } });
  await kubectl('wait', '--for=condition=Ready', `webapps.${apps.group}/shop`);
  expect(await kubectl('get', `webapps.${apps.group}`)).toMatch(/shop +True +Resolved +https:\/\/shop.example.com/);
  expect(await kubectl('explain', 'webapps.spec', `--api-version=${apps.group}/v1alpha1`)).toContain(
    'Where it is served.',
  );
  expect((await team.get('ConfigMap/shop')).data.count).toBe('2');
  await assert.rejects(team.put(apps.instance('typo', { domain: 'a', replica: 1 })), /replica/);
  await assert.rejects(team.put({ ...apps.instance('bare'), spec: undefined }), /spec: Required/);
});

test('api.status keeps types and its last good values, and takes no secret', async ({ scene }) => {
  const team = await scene.tenant();
  await team.secret('key', { token: 'hush-hush' });
  const resources = [{ name: 'key', read: { apiVersion: 'v1', kind: 'Secret', name: 'key' } }];
  const status = {
    facts: "${params.replicas == 2 ? {'two': true} : {'other': null}}",
    text: '${params.replicas > 3 ? key.data.token : "-"}',
  };
  const apps = await new WebApps(scene).serve({ resources }, { status });
  for (const [replicas, reason, facts] of [
    [2, 'Resolved', { two: true }],
    [3, 'Resolved', { other: null }],
    [4, 'SensitiveValue', { other: null }],
  ] as const) {
    await team.put(apps.instance('shop', { domain: 'a', replicas }));
    const instance = await hasReason(team, apps.ref('shop'), reason);
    expect([instance.status.facts, instance.status.text]).toEqual([facts, '-']);
  }
  await scene.assertNoLeak('hush-hush');
});

test('an edit reaches instances by rollout, and its api.status with it', async ({ scene }) => {
  const [first, second] = await scene.tenants('first', 'second');
  const rollout = { steps: [stepFor(first), { approval: true }] };
  const apps = await new WebApps(scene).serve({ rollout });
  for (const team of [first, second]) {
    await team.put(apps.instance('shop'));
    await hasReason(team, apps.ref('shop'), 'Resolved');
  }
  const renamed = await apps.serve({ rollout }, { shortNames: [scene.id] });
  expect((await scene.objects.get(renamed.templateRef)).status.revisions).toHaveLength(1);

  await apps.serve({ rollout }, { status: { host: '${app.data.host}' } });
  await inPhase(scene.objects, apps.templateRef, 'AwaitingApproval');
  await first.expect(apps.ref('shop'), ({ status }) => status.host === 'shop.example.com' && !status.url);
  expect((await second.get(apps.ref('shop'))).status.url).toBe('https://shop.example.com');
  await command(scene.objects, apps.templateRef, { action: 'promote' });
  await second.expect(apps.ref('shop'), { status: { host: 'shop.example.com' } });
});

test('no edit of the schema drops a stored value, or keeps an instance from being deleted', async ({ scene }) => {
  const team = await scene.tenant();
  const pair = { type: 'object', properties: { a: { type: 'string' }, b: { type: 'string', nullable: true } } };
  const ports = {
    type: 'array',
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['a'],
    items: { ...pair, required: ['a'] },
  };
  const apps = await new WebApps(scene).serve(
    withParams({ gone: pair, retyped: pair, mapped: pair, open: { type: 'object' }, ports }),
  );
  const value = { a: 'x', b: null };
  const spec = {
    domain: 'a',
    gone: value,
    retyped: value,
    mapped: value,
    open: { a: { deep: 1 }, c: 2 },
    ports: [value],
  };
  await team.put(apps.instance('shop', spec));
  await hasReason(team, apps.ref('shop'), 'Resolved');

  const edited = {
    retyped: { type: 'string' },
    mapped: { type: 'object', additionalProperties: { type: 'integer' } },
    open: pair,
    ports: {
      ...ports,
      items: { type: 'object', required: ['a'], properties: { a: { type: 'string', default: 'x' } } },
    },
    added: { type: 'string' },
  };
  await apps.serve(withParams(edited, { required: ['added'] }));
  await eventually(() => assert.rejects(team.put(apps.instance('new', { domain: 'a', added: 1 })), /expected string/));
  expect((await hasReason(team, apps.ref('shop'), 'InvalidParams')).spec).toEqual(spec);
  await team.get('ConfigMap/shop');
  await team.delete(apps.ref('shop'));
  await team.gone(apps.ref('shop'));
});

test('without the template instances wait and can be deleted, and they go on when it returns', async ({ scene }) => {
  const [team, apps] = await Promise.all([scene.tenant(), new WebApps(scene).serve()]);
  await team.put([apps.instance('stays'), apps.instance('goes')]);
  for (const name of ['stays', 'goes']) await hasReason(team, apps.ref(name), 'Resolved');
  const { uid } = (await team.get('ConfigMap/stays')).metadata;

  await scene.objects.delete(apps.templateRef);
  expect((await hasReason(team, apps.ref('stays'), 'WaitingForTemplate')).status.url).toBe('https://stays.example.com');
  await team.put(apps.instance('late'));
  await hasReason(team, apps.ref('late'), 'WaitingForTemplate');
  await team.delete(apps.ref('goes'));
  await team.gone(apps.ref('goes'));
  expect(await team.find('ConfigMap/goes')).toBeNull();

  await apps.serve();
  for (const name of ['stays', 'late']) await hasReason(team, apps.ref(name), 'Resolved');
  expect((await team.get('ConfigMap/stays')).metadata.uid).toBe(uid);
});

test('a Stack that is edited or deleted comes back, force-delete passes on, and a namespace ends', async ({
  scene,
}) => {
  const [team, apps] = await Promise.all([scene.tenant(), new WebApps(scene).serve()]);
  await team.put([apps.instance('shop'), apps.instance('other')]);
  const { uid } = (await team.ready('shop.webapp')).metadata;
  await team.patch('Stack/shop.webapp', { spec: { params: { replicas: 9 } } });
  await team.expect('Stack/shop.webapp', ({ spec }) => spec.params.replicas === undefined);
  await team.delete('Stack/shop.webapp');
  await team.expect('Stack/shop.webapp', ({ metadata }) => metadata.uid !== uid);
  await team.ready('shop.webapp');

  await team.patch('ConfigMap/shop', SLOW);
  await team.delete(apps.ref('shop'));
  await hasReason(team, apps.ref('shop'), 'Deleting');
  await team.patch(apps.ref('shop'), { metadata: { annotations: { [FORCE_DELETE]: 'true' } } });
  await team.gone(apps.ref('shop'));
  await team.patch('ConfigMap/shop', { metadata: { finalizers: null } });

  await scene.objects.delete(`Namespace/${team.name}`);
  await scene.objects.gone(`Namespace/${team.name}`);
});

test('a Stack or a CRD that belongs to another is a Conflict, and is not touched', async ({ scene }) => {
  const [team, apps] = [await scene.tenant(), new WebApps(scene)];
  await scene.install(scene.kind({ kind: 'WebApp' }));
  const { generation } = (await scene.objects.get(apps.crdRef)).metadata;
  await scene.objects.put(apps.template());
  await hasReason(scene.objects, apps.templateRef, 'Conflict');
  expect((await scene.objects.get(apps.crdRef)).metadata.generation).toBe(generation);
  await scene.objects.delete(apps.crdRef);
  await hasReason(scene.objects, apps.templateRef, 'Resolved');
  await scene.objects.put({ ...apps.template(), metadata: { name: scene.named('rival') } });
  await hasReason(scene.objects, `StackTemplate/${scene.named('rival')}`, 'Conflict');

  const path = `/apis/${apps.group}/v1alpha1/namespaces/${team.name}/webapps`;
  const reasonOf = async (name) =>
    conditionOf(await team.request({ verb: 'get', path: `${path}/${name}` }), 'Ready')?.reason;
  for (const name of ['a', 'b']) {
    await team.stack(`${name}.webapp`, {});
    await eventually(() => team.request({ verb: 'create', path, body: apps.instance(name) }));
    await eventually(async () => assert.equal(await reasonOf(name), 'Conflict'));
  }
  await team.request({ verb: 'delete', path: `${path}/a` });
  await eventually(() => assert.rejects(reasonOf('a'), /not found/));
  expect((await team.get('Stack/a.webapp')).metadata).not.toHaveProperty('deletionTimestamp');
  await team.delete('Stack/b.webapp');
  await eventually(async () => assert.equal(await reasonOf('b'), 'Resolved'));
});

test('api and instanceRef lend a tenant no right', async ({ scene }) => {
  const [team, apps] = await Promise.all([scene.tenant(), new WebApps(scene).serve()]);
  await team.grantClusterWide([{ apiGroups: ['stackwire.dev'], resources: ['stacktemplates'], verbs: ['*'] }]);
  const tenant = team.as(team.user);
  await assert.rejects(
    tenant.put({ ...apps.template({}, { kind: 'Mine' }), metadata: { name: scene.named('mine') } }),
    /may not create customresourcedefinitions/,
  );
  await assert.rejects(
    tenant.patch(apps.templateRef, { spec: { api: { serviceAccountName: 'admin' } } }),
    /may not create customresourcedefinitions/,
  );
  await tenant.patch(apps.templateRef, { spec: { revisionHistoryLimit: 3 } });

  await tenant.put(apps.instance('shop'));
  const { spec } = await team.ready('shop.webapp');
  const refused = /only the controller may set or change spec.instanceRef/;
  await assert.rejects(
    tenant.put({ apiVersion: API_VERSION, kind: 'Stack', metadata: { name: 'b.webapp' }, spec }),
    refused,
  );
  for (const instanceRef of [{ name: 'b' }, null]) {
    await assert.rejects(tenant.patch('Stack/shop.webapp', { spec: { instanceRef } }), refused);
  }
  await tenant.patch('Stack/shop.webapp', { spec: { suspend: true } });
  await team.expect(apps.ref('shop'), (instance) => conditionOf(instance, 'Suspended') !== undefined);

  const weak = await scene.tenant('weak', []);
  await weak.put(apps.instance('shop'));
  await hasReason(weak, apps.ref('shop'), 'Forbidden');
  const system = scene.objects.in('stackwire-system');
  await system.put(apps.instance(scene.id));
  await hasReason(system, apps.ref(scene.id), 'Rejected');
  await system.delete(apps.ref(scene.id));
});

test('admission refuses what cannot be a CRD, and a change of the kind', async ({ scene }) => {
  const apps = new WebApps(scene);
  const faults = [
    [withParams({ a: {} }), {}, 'paramsSchema.properties.a: needs one type'],
    [withParams({ a: { type: 'array' } }), {}, 'paramsSchema.properties.a: needs items'],
    [withParams({ a: { type: 'string', const: 'x' } }), {}, 'paramsSchema.properties.a.const'],
    [withParams({}, { additionalProperties: false }), {}, 'paramsSchema.additionalProperties'],
    [withParams({}, { oneOf: [{ properties: { b: { minimum: 1 } } }] }), {}, 'paramsSchema.oneOf[0].properties.b'],
    [{}, { group: 'rbac.authorization.k8s.io' }, 'api.group'],
    [{}, { columns: ['uri'] }, 'did you mean "url"'],
    [{}, { status: { conditions: 'x' } }, 'api.status.conditions'],
    [{}, { status: { url: '${nothing}' } }, 'api.status.url'],
  ] as const;
  for (const [spec, api, text] of faults) {
    await assert.rejects(scene.objects.put(apps.template(spec, api)), (error: Error) => error.message.includes(text));
  }
  await apps.serve();
  for (const api of [{ group: 'b.example.com' }, { kind: 'Site' }, { version: 'v2' }, { plural: 'sites' }, null]) {
    await assert.rejects(scene.objects.patch(apps.templateRef, { spec: { api } }), /cannot change/);
  }
});

isolatedTest('a lost reply, a kill and a restore in either order lose nothing', async ({ scene }) => {
  const proxy = await scene.startProxy();
  const controller = await scene.startController({ server: proxy.url, args: ['--lease-seconds=3'] });
  const [team, apps] = await Promise.all([scene.tenant(), new WebApps(scene).serve()]);
  const names = [];
  for (const step of [/webapps\/[^/]+$/, /\/stacks$/, /webapps\/.*\/status$/]) {
    const lost = proxy.failOnce(({ write, path }) => write && step.test(path.split('?')[0]), 'lose-reply');
    names.push(`app${names.length}`);
    await team.put(apps.instance(names.at(-1)));
    await lost;
    await controller.restart();
    await hasReason(team, apps.ref(names.at(-1)), 'Resolved');
  }

  await controller.kill();
  const uids = async () => (await team.list('ConfigMap')).map(({ metadata }) => metadata.uid);
  const [before, { spec }] = [await uids(), await team.get('Stack/app0.webapp')];
  for (const ref of ['app0', 'app1'].flatMap((name) => [apps.ref(name), `Stack/${name}.webapp`])) {
    await team.patch(ref, { metadata: { finalizers: null } });
    await team.delete(ref);
  }
  const stack = { apiVersion: API_VERSION, kind: 'Stack', metadata: { name: 'app0.webapp' }, spec };
  await team.request({
    verb: 'create',
    path: `/apis/${API_VERSION}/namespaces/${team.name}/stacks`,
    body: stack,
    as: CONTROLLER,
  });
  await team.put(apps.instance('app1'));
  await controller.restart();
  await team.ready('app0.webapp');
  await team.put(apps.instance('app0'));
  for (const name of names) await hasReason(team, apps.ref(name), 'Resolved');
  expect(await uids()).toEqual(before);

  const lost = proxy.failOnce(({ method, path }) => method === 'DELETE' && path.includes('/stacks/'), 'lose-reply');
  await team.delete(apps.ref('app2'));
  await lost;
  await controller.restart();
  await team.gone(apps.ref('app2'));
  expect(await team.find('ConfigMap/app2')).toBeNull();
});
