import { rolledOut } from '../recipes/catalog.ts';
import { signInWithRole } from '../support/editor.ts';
import { expect, test } from '../support/harness.ts';
import { appliesDeployment } from '../support/members.ts';

async function setUp(scene, rules?) {
  const [data, shop] = await Promise.all([scene.tenant('data'), scene.tenant('shop', rules)]);
  const publish = (host) =>
    data.put({
      apiVersion: 'stackwire.dev/v1alpha1',
      kind: 'Output',
      metadata: { name: 'db' },
      spec: { values: { host, pool: { maxSize: 5 } }, exportTo: { namespaces: [shop.name] } },
    });
  const [env] = await Promise.all([signInWithRole(scene, shop), publish('one')]);
  const bind = (...args) => scene.cli(['bind', `${data.name}/db`, ...args], { env });
  return { data, shop, env, publish, bind };
}

test('bind fills a Secret, restarts a workload, and leaves both when its Stack goes', async ({ scene }) => {
  const { shop, publish, bind } = await setUp(scene);
  await shop.put(appliesDeployment('web').apply);
  const args = ['--prefix', 'DB_', '--restart', 'deploy/web'];
  expect(await bind(...args)).toEqual({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/db created\n.*restarts Deployment web.*envFrom: \[\{secretRef: \{name: db\}\}\]/s),
  });
  await shop.expect('Secret/db', { data: { DB_HOST: btoa('one'), DB_POOL_MAX_SIZE: btoa('5') } });
  await shop.reason('db', 'WaitingForReady');
  await shop.setStatus(
    'Deployment/web',
    rolledOut(await shop.expect('Deployment/web', { metadata: { generation: 2 } })),
  );
  await shop.ready('db');
  expect((await bind(...args)).stdout).toContain('db unchanged');

  await publish('two');
  await shop.expect('Deployment/web', { metadata: { generation: 3 } });
  await shop.delete('Stack/db');
  await shop.gone('Stack/db');
  expect((await shop.get('Secret/db')).data.DB_HOST).toBe(btoa('two'));

  expect((await bind(...args)).stdout).toContain('db created');
  await shop.reason('db', 'WaitingForReady');
  expect((await bind('--prefix', 'DB_')).stdout).toContain('db updated');
  await shop.ready('db');
  expect((await shop.get('Deployment/web')).metadata.generation).toBe(3);
});

test('bind overwrites no unrelated Stack or Secret, nor the binding of another Output', async ({ scene }) => {
  const { data, shop, env, bind } = await setUp(scene);
  const refusal = (cause) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
  await shop.secret('own', { key: 'value' });
  await shop.stack('app', 'outputs: [{name: app, values: {a: 1}}]');
  expect(await bind('--name', 'own')).toMatchObject(refusal(`Secret ${shop.name}/own exists and was not made by bind`));
  expect(await bind('--name', 'app', '--dry-run')).toMatchObject(refusal(`Stack ${shop.name}/app exists`));

  await bind();
  const { spec } = await shop.ready('db');
  const other = () => scene.cli(['bind', 'elsewhere/db'], { env });
  expect(await other()).toMatchObject(refusal(`Stack ${shop.name}/db is bound to Output ${data.name}/db`));
  await shop.patch('Stack/db', { spec: { resources: [...spec.resources, { name: 'more', value: 1 }] } });
  expect(await bind()).toMatchObject(refusal('has gained parts'));
  await shop.delete('Stack/db');
  await shop.gone('Stack/db');
  expect(await other()).toMatchObject(refusal(`Secret ${shop.name}/db is bound to Output ${data.name}/db`));
  expect((await shop.list('Stack')).map(({ metadata }) => metadata.name)).toEqual(['app']);
});

test('bind and status name the missing rights, and advise what this user may do', async ({ scene }) => {
  const { shop, env, bind } = await setUp(scene, [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }]);
  const { code, stderr } = await bind('--restart', 'statefulset/queue');
  expect(code).toBe(0);
  for (const text of [
    `StatefulSet ${shop.name}/queue does not exist`,
    `ServiceAccount ${shop.name}/stackwire may not create, patch secrets/db`,
    'may not get, patch statefulsets.apps/queue',
    'You may not grant this right',
  ]) {
    expect(stderr).toContain(text);
  }

  await shop.reason('db', 'Forbidden');
  const causeFor = async (user) =>
    JSON.parse((await scene.cli(['status', 'db', '-n', shop.name, '-o', 'json'], { env: user })).stdout).rootCauses[0];
  expect((await causeFor(env)).advice).toMatch(/^You may not grant .* Set spec.serviceAccountName .* administrator/);
  expect((await causeFor({})).advice).toMatch(/^Grant the right/);

  // The editor can print the Roles, and an administrator's applying them is enough.
  const stack = await scene.cluster.kubectl(['get', 'stack', 'db', '-n', shop.name, '-o', 'yaml']);
  const roles = await scene.cli(['rbac', '-f', '-'], { env, input: stack });
  await shop.put(roles.stdout);
  await shop.reason('db', 'WaitingForObject', 'queue');
});
