import { eventually, expect, test } from '../support/harness.ts';
import { applies, appliesDeployment, appliesMap, configMap } from '../support/members.ts';

const refOf = ({ apiVersion, kind, metadata }) =>
  `${kind}${apiVersion.includes('example.com') ? `.${apiVersion.split('/')[0]}` : ''}/${metadata.name}`;

/** Makes the manifest the Stack's one member, and gives the object once the Stack is Ready. */
async function applied(team, manifest, fields = {}) {
  await team.stack('app', { resources: [applies(manifest, { readyWhen: true, ...fields })] });
  await team.ready('app');
  return team.get(refOf(manifest));
}

function workload(kind, spec = {}, container = {}, pod = {}) {
  const { apply } = appliesDeployment(kind.toLowerCase(), container);
  Object.assign(apply.spec.template.spec, pod);
  return { ...apply, kind, spec: { ...apply.spec, ...spec } };
}

const managersOf = ({ metadata }) => metadata.managedFields.map(({ manager, operation }) => `${manager} ${operation}`);
const text = { type: 'string' };
const map = (properties, more = {}) => ({ type: 'object', properties, ...more });
const FREE = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

async function customKind(scene, spec) {
  const { apiVersion, kind } = await scene.install(scene.kind({ schema: map({ spec }) }));
  return (fields) => ({ apiVersion, kind, metadata: { name: 'w' }, spec: fields });
}

test('a map or list that loses its last entry is empty, at any depth', async ({ scene }) => {
  const team = await scene.tenant();
  const tags = { type: 'object', additionalProperties: text };
  const items = map({ name: text, tags }, { required: ['name'] });
  const keyed = { type: 'array', items, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] };
  const set = { type: 'array', items: text, 'x-kubernetes-list-type': 'set' };
  const widget = await customKind(scene, map({ tags, pools: keyed, zones: set, values: FREE }));
  const full = { tags: { a: '1' }, pools: [{ name: 'p', tags: { a: '1' } }], zones: ['a'], values: { a: { b: 1 } } };
  const inner = { tags: {}, pools: [{ name: 'p', tags: {} }], zones: [], values: { a: {} } };
  for (const spec of [full, inner, { pools: [], zones: [], values: {} }, full, {}]) {
    const live = await applied(team, widget(spec));
    expect([live.spec, managersOf(live)]).toEqual([spec, ['stackwire Apply']]);
  }

  await applied(team, widget(full));
  await team.stack('app', { resources: [applies(widget({ ...inner, typo: 1 }))] });
  await team.reason('app', 'Rejected', 'typo');
  expect((await team.get(refOf(widget({})))).spec).toEqual(full);
});

test('a blank key is left out, unless its schema is nullable or free-form', async ({ scene }) => {
  const team = await scene.tenant();
  const container = {
    resources: { limits: { cpu: null, memory: '1Gi' } },
    env: [{ name: 'A', valueFrom: null }],
    ports: null,
  };
  const { spec } = await applied(team, workload('Deployment', { replicas: null }, container));
  const [{ resources, env }] = spec.template.spec.containers;
  expect([resources, env]).toEqual([{ limits: { memory: '1Gi' } }, [{ name: 'A' }]]);

  const widget = await customKind(
    scene,
    map({ plain: text, open: { ...text, nullable: true }, values: FREE, more: FREE }),
  );
  const made = await applied(team, widget({ plain: null, open: null, values: { a: null }, more: null }));
  expect(made.spec).toEqual({ open: null, values: { a: null } });

  await team.configMap('theirs', { a: '1' });
  await team.stack('app', { resources: [{ name: 'p', patch: configMap('theirs', { a: null, b: null, c: '3' }) }] });
  await team.ready('app');
  expect((await team.get('ConfigMap/theirs')).data).toEqual({ a: '1', c: '3' });
});

test('an object that version 0.1.0 wrote with blank keys stays as it is until its manifest changes', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const resources = [appliesMap('env', { blank: null, v: '${source.data.v}' })];
  await team.stack('app', {
    resources: [{ name: 'source', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'source' } }, ...resources],
  });
  await team.reason('app', 'WaitingForObject');
  const annotations = { 'stackwire.dev/stack': `${team.name}/app` };
  const before = await team.put(configMap('env', { blank: null, v: '1' }, { annotations }), 'stackwire');
  await team.configMap('source', { v: '1' });
  await team.ready('app');
  expect(await team.get('ConfigMap/env')).toEqual(before);

  await team.configMap('source', { v: '2' });
  expect((await team.expect('ConfigMap/env', { data: { v: '2' } })).data).toEqual({ v: '2' });
});

test("a new strategy drops the old one's defaults, in place", async ({ scene }) => {
  const team = await scene.tenant();
  for (const [kind, field, type] of [
    ['Deployment', 'strategy', 'Recreate'],
    ['DaemonSet', 'updateStrategy', 'OnDelete'],
    ['StatefulSet', 'updateStrategy', 'OnDelete'],
  ]) {
    const { uid } = (await applied(team, workload(kind), { recreate: true })).metadata;
    const live = await applied(team, workload(kind, { [field]: { type } }), { recreate: true });
    expect([live.metadata.uid, live.spec[field], managersOf(live)]).toEqual([uid, { type }, ['stackwire Apply']]);
    expect((await applied(team, workload(kind))).spec[field].type).toBe('RollingUpdate');
  }
});

test('the alternative of a union that another manager set gives way, and the rest of theirs stays', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const theirs = {
    env: [
      { name: 'A', value: 'a' },
      { name: 'B', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
      { name: 'C', value: 'c' },
    ],
    livenessProbe: { httpGet: { port: 80 }, periodSeconds: 7 },
    readinessProbe: { tcpSocket: { port: 80 } },
  };
  await team.put(workload('Deployment', {}, theirs, { volumes: [{ name: 'v', configMap: { name: 'c' } }] }), 'helm');
  const ours = {
    env: [
      { name: 'A', valueFrom: { configMapKeyRef: { name: 'c', key: 'a' } } },
      { name: 'B', value: 'b' },
    ],
    livenessProbe: { tcpSocket: { port: 80 } },
    readinessProbe: { exec: { command: ['true'] } },
  };
  const volumes = [{ name: 'v', emptyDir: {} }];
  const { spec } = (await applied(team, workload('Deployment', {}, ours, { volumes }), { adopt: true })).spec.template;
  const [{ env, livenessProbe, readinessProbe }] = spec.containers;
  expect([env, spec.volumes]).toEqual([[...ours.env, theirs.env[2]], volumes]);
  expect([livenessProbe, readinessProbe]).toMatchObject([
    { ...ours.livenessProbe, periodSeconds: 7 },
    ours.readinessProbe,
  ]);
});

test('a Service goes through every type in place', async ({ scene }) => {
  const team = await scene.tenant();
  const service = (spec) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'web' },
    spec: { ports: [{ port: 80 }], ...spec },
  });
  const balanced = { type: 'LoadBalancer', externalTrafficPolicy: 'Local', loadBalancerSourceRanges: ['10.0.0.0/8'] };
  const { uid } = (await team.put(service(balanced), 'helm')).metadata;
  const external = { type: 'ExternalName', externalName: 'db.example.com' };
  for (const spec of [{ type: 'ClusterIP' }, { type: 'NodePort' }, external, balanced, { type: 'NodePort' }, {}]) {
    expect(await applied(team, service(spec), { adopt: true, recreate: true })).toMatchObject({
      metadata: { uid },
      spec,
    });
  }
});

test("a custom kind's union is known by its rule", async ({ scene }) => {
  const team = await scene.tenant();
  const rule = "self.mode == 'Pooled' || !has(self.poolSize)";
  const validations = { 'x-kubernetes-validations': [{ rule, message: 'poolSize is only for the mode Pooled' }] };
  const widget = await customKind(scene, map({ mode: text, poolSize: text, note: text }, validations));
  await applied(team, widget({ mode: 'Pooled' }));
  await team.patch(refOf(widget({})), { spec: { poolSize: '3', note: 'theirs' } });
  expect((await applied(team, widget({ mode: 'Single' }))).spec).toEqual({ mode: 'Single', note: 'theirs' });
});

test("an aggregated ClusterRole's rules are the cluster's", async ({ scene }) => {
  const team = await scene.tenant();
  await team.grantClusterWide([{ apiGroups: ['*'], resources: ['clusterroles'], verbs: ['*'] }]);
  const [name, part] = [scene.named('all'), scene.named('part')];
  const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' };
  const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }];
  await scene.objects.put({ ...role, metadata: { name: part, labels: { into: name } }, rules });
  const aggregationRule = { clusterRoleSelectors: [{ matchLabels: { into: name } }] };
  await team.stack('app', { resources: [applies({ ...role, metadata: { name }, aggregationRule, rules: [] })] });
  const filled = await scene.objects.expect(`ClusterRole/${name}`, { rules });
  await scene.settled();
  expect(await scene.objects.get(`ClusterRole/${name}`)).toEqual(filled);
});

for (const gone of [false, true]) {
  test(`a manifest moves to its CRD's next version${gone ? ', once the old one is gone' : ''}`, async ({ scene }) => {
    const team = await scene.tenant();
    const kind = scene.kind({
      schema: map({ spec: map({ port: text, note: text, other: text, lock: { ...text, default: 'shut' } }) }),
    });
    const [next] = kind.crd.spec.versions;
    const schema = { openAPIV3Schema: map({ spec: map({ port: text, note: text, other: text }) }) };
    kind.crd.spec.versions.push({ ...next, name: 'v1beta1', storage: false, schema });
    await scene.install(kind);
    const door = (version, spec) => ({
      apiVersion: kind.apiVersion.replace(/v1$/, version),
      kind: kind.kind,
      metadata: { name: 'front' },
      spec,
    });
    const { uid } = (await applied(team, door('v1beta1', { port: '1', note: 'old' }))).metadata;
    await team.put(door('v1beta1', { other: 'theirs' }), 'operator');
    if (gone) {
      await scene.objects.patch(`CustomResourceDefinition/${kind.crd.metadata.name}`, { spec: { versions: [next] } });
      await team.reason('app', 'WaitingForKind');
    }
    const moved = await applied(team, door('v1', { port: '2' }));
    expect([moved.metadata.uid, moved.spec]).toEqual([uid, { port: '2', lock: 'shut', other: 'theirs' }]);
    expect((await applied(team, door('v1', { lock: 'open' }))).spec).toEqual({ lock: 'open', other: 'theirs' });
  });
}

for (const [manager, restored] of [
  ['helm', false],
  ['velero', true],
]) {
  test(`what the manifest sets is ours alone on an object that ${manager} made`, async ({ scene }) => {
    const team = await scene.tenant();
    const web = (container) => workload('Deployment', {}, container);
    const set = {
      env: [{ name: 'HOST', value: 'a' }],
      ports: [{ containerPort: 80 }],
      livenessProbe: { httpGet: { port: 80 } },
    };
    const body = web({ ...set, workingDir: '/theirs' });
    if (restored) body.metadata.annotations = { 'stackwire.dev/stack': `${team.name}/app` };
    await scene.cluster.kubectl(
      ['create', '-n', team.name, `--field-manager=${manager}`, '-f', '-'],
      JSON.stringify(body),
    );
    await applied(team, web(set), { adopt: !restored });
    const [container] = (await applied(team, web({}))).spec.template.spec.containers;
    expect(Object.keys(set).filter((field) => field in container)).toEqual([]);
    expect(container.workingDir).toBe('/theirs');
    const events = (await team.events('app')).filter(({ reason }) => reason === 'Adopted');
    expect(events.map(({ message }) => message)).toEqual([expect.stringContaining(`stay with ${manager}`)]);
  });
}

test('a field that Flux also set goes when the manifest drops it, though the manifest gained it after adoption', async ({
  scene,
}) => {
  const team = await scene.tenant();
  await team.put(configMap('env', { a: '1', b: '2', c: '3' }), 'kustomize-controller');
  for (const data of [{ a: '1' }, { a: '1', b: '2' }, {}]) await applied(team, configMap('env', data), { adopt: true });
  expect((await team.get('ConfigMap/env')).data).toEqual({ c: '3' });
});

test("a refusal names the Stack's old object that holds the node port, and ends when that goes", async ({ scene }) => {
  const team = await scene.tenant();
  const service = (name, nodePort) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name },
    spec: { type: 'NodePort', ports: [{ port: 80, nodePort }] },
  });
  await team.stack('app', { resources: [applies(service('former')), applies(service('unrelated'))] });
  await team.ready('app');
  const [{ nodePort }] = (await team.get('Service/former')).spec.ports;
  await team.stack('app', { resources: [applies(service('latter', nodePort))] });
  await team.reason('app', 'Rejected', String(nodePort), `old Service ${team.name}/former may`, 'delete it');
  await team.delete('Service/former');
  await team.ready('app');
});

test('a generated value that was lost is announced when it is made again, and a new key is not', async ({ scene }) => {
  const team = await scene.tenant();
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' } };
  const warnings = async () =>
    (await team.events('app')).filter(({ reason, type }) => reason === 'Regenerated' && type === 'Warning');
  await applied(team, secret, { generate: { password: {} } });
  await applied(team, secret, { generate: { password: {}, token: {} } });
  expect(await warnings()).toEqual([]);

  await team.patch('Secret/login', { data: { token: null } });
  await eventually(async () =>
    expect(await warnings()).toMatchObject([{ message: expect.stringContaining('lost token,') }]),
  );
  await team.delete('Secret/login');
  await eventually(async () => expect(await warnings()).toHaveLength(2));
});
