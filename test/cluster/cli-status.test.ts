import { readFileSync, writeFileSync } from 'node:fs';
import { expect, isolatedTest, test } from '../support/harness.ts';
import { signIn, VIEWER } from '../support/sign-in.ts';

const EVERYWHERE = { namespaces: ['*'] };
const waitsFor = (name) => [{ name: 'source', read: { apiVersion: 'v1', kind: 'ConfigMap', name } }];
const publishes = (name, exportTo = EVERYWHERE) => [{ name, values: { v: 1 }, exportTo }];

async function causesOf(scene, tenant, name, env = {}) {
  const { code, stdout } = await scene.cli(['status', name, '-n', tenant.name, '-o', 'json'], { env });
  expect(code).toBe(1);
  return JSON.parse(stdout).rootCauses;
}

test('status follows a wait across namespaces, through Outputs that do not exist yet', async ({ scene }) => {
  const [data, shop] = await scene.tenants('data', 'shop');
  await data.stack('base', { resources: waitsFor('absent'), outputs: publishes('db') });
  await data.stack('relay', { imports: [{ name: 'db' }], outputs: publishes('relayed') });
  await shop.stack('web', {
    imports: [{ name: 'relayed', namespace: data.name }],
    resources: [{ name: 'url', value: '${relayed.v}' }],
  });
  await Promise.all([
    data.reason('base', 'WaitingForObject'),
    data.reason('relay', 'ImportUnavailable'),
    shop.reason('web', 'ImportUnavailable'),
  ]);

  const stuck = await scene.cli(['status', 'web', '-n', shop.name]);
  expect(stuck.code).toBe(1);
  expect(stuck.stdout.replaceAll(`${scene.id}-`, '').replace(/ for \d+[sm]/g, '')).toMatchInlineSnapshot(`
    "● Stack shop/web  ImportUnavailable
    ├─ ● import relayed  ImportUnavailable  Output data/relayed
    │  └─ ● Stack data/relay  ImportUnavailable
    │     └─ ● import db  ImportUnavailable  Output data/db
    │        └─ ● Stack data/base  WaitingForObject
    │           └─ ● resource source  WaitingForObject
    └─ ● resource url  waits for import "relayed"

    Root cause: WaitingForObject in Stack data/base
      shop/web → data/relay → data/base
      resource "source": ConfigMap data/absent does not exist: create it, or set optional: true
    What to do: Create the object, or correct its name. The Stack goes on as soon as it exists.
    "
  `);
  const list = await scene.cli(['status', '-n', shop.name]);
  expect(list).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^web +Waiting +ImportUnavailable .*data\/base: .*absent/m),
  });

  await data.configMap('absent', {});
  await shop.ready('web');
  expect(await scene.cli(['status', 'web', '-n', shop.name])).toMatchObject({ code: 0, stderr: '' });
  const { items } = JSON.parse((await scene.cli(['status', '-A', '-o', 'json'])).stdout);
  expect(items).toContainEqual(expect.objectContaining({ namespace: shop.name, name: 'web', state: 'Ready' }));
  expect(await scene.cli(['status', 'wbe', '-n', shop.name])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not exist'),
  });
});

test('status tells apart the reasons why an Output is unavailable, and a stranger learns none', async ({ scene }) => {
  const [data, shop] = await scene.tenants('data', 'shop');
  await data.stack('cache', {
    outputs: [
      ...publishes('private', { namespaceSelector: { matchLabels: { no: 'one' } } }),
      { name: 'off', when: false },
    ],
  });
  await data.stack('paused', { suspend: true, outputs: publishes('later') });
  await shop.stack('web', {
    imports: ['private', 'off', 'privat', 'later'].map((name) => ({ name, namespace: data.name })),
  });
  await Promise.all([data.ready('cache'), data.reason('paused', 'Suspended'), shop.reason('web', 'ImportUnavailable')]);

  expect((await causesOf(scene, shop, 'web')).map(({ advice }) => advice)).toEqual([
    expect.stringContaining(`is not exported to ${shop.name}`),
    expect.stringContaining('its when is false'),
    expect.stringContaining('Did you mean private?'),
    'Set spec.suspend to false.',
  ]);
  const stranger = await signIn(scene.cluster, shop, [{ ...VIEWER[0], verbs: ['get'] }]);
  const causes = await causesOf(scene, shop, 'web', stranger);
  expect(causes.map(({ advice }) => advice)).toEqual(Array(4).fill(expect.stringContaining('not visible from here')));
  expect(causes[0].command).toBe(`stackwire status -n ${data.name}`);
  expect(await scene.cli(['status', '-A'], { env: stranger })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('forbidden'),
  });

  await data.patch('Stack/paused', { spec: { suspend: false } });
  await shop.expect('Stack/web', ({ status }) => status.imports.at(-1).state === 'Ready');
  await data.ready('paused');
  expect(await causesOf(scene, shop, 'web')).toHaveLength(3);
});

test('status shows a cycle once, and goes into a nested Stack', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('a', { imports: [{ name: 'b' }], outputs: publishes('a') });
  await team.stack('b', { imports: [{ name: 'a' }], outputs: publishes('b') });
  const child = {
    apiVersion: 'stackwire.dev/v1alpha1',
    kind: 'Stack',
    metadata: { name: 'child' },
    spec: { resources: waitsFor('absent') },
  };
  await team.stack('parent', { resources: [{ name: 'child', apply: child }] });
  await Promise.all([
    team.reason('a', 'ImportCycle'),
    team.reason('b', 'ImportCycle'),
    team.reason('child', 'WaitingForObject'),
    team.reason('parent', 'WaitingForReady'),
  ]);

  const { stdout } = await scene.cli(['status', 'a', '-n', team.name]);
  expect(stdout).toMatch(/\/b {2}ImportCycle.*\/a {2}ImportCycle.*see above.*Root cause: ImportCycle/s);
  expect(await causesOf(scene, team, 'parent')).toMatchObject([
    { stack: `${team.name}/child`, reason: 'WaitingForObject' },
  ]);
});

test('status tells what holds a part by its fields, whatever its message says', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', {
    resources: [{ name: 'db', value: 1 }],
    checks: [{ name: 'semaphore', expression: 'db == 2', message: 'release waits for resource "db"' }],
    outputs: publishes('app'),
  });
  const { status } = await team.reason('app', 'CheckFailed');
  const { stdout } = await scene.cli(['status', 'app', '-n', team.name]);
  expect(stdout).toMatch(/check semaphore {2}CheckFailed\n.*output app {2}waits for check "semaphore"\n/);
  expect(status.outputs[0].heldBy).toEqual({ noun: 'check', name: 'semaphore' });
  expect(status.resources).toEqual([{ name: 'db', state: 'Ready', reason: '', message: '' }]);
});

test('status follows a missing key to the Stack whose Output keeps its last good values', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('db', { outputs: publishes('db') });
  await team.ready('db');
  await team.stack('db', {
    resources: waitsFor('absent'),
    outputs: [{ name: 'db', values: { v: 1, host: '${source.data.host}' } }],
  });
  await team.stack('app', { imports: [{ name: 'db' }], resources: [{ name: 'url', value: '${db.host}' }] });
  const [{ status }] = await Promise.all([
    team.reason('app', 'WaitingForField'),
    team.reason('db', 'WaitingForObject'),
  ]);
  expect(await causesOf(scene, team, 'app')).toMatchObject([{ stack: `${team.name}/db`, reason: 'WaitingForObject' }]);
  expect(status.resources[0].missingFrom).toBe(`${team.name}/db`);
});

test('--context chooses the user and the namespace among those of the kubeconfig', async ({ scene }) => {
  const [one, two] = await scene.tenants('one', 'two');
  await Promise.all([one.stack('first', {}), two.stack('second', {})]);
  const [env, other] = await Promise.all([one, two].map((tenant) => signIn(scene.cluster, tenant, VIEWER)));
  const [config, added] = [env, other].map(({ KUBECONFIG }) => JSON.parse(readFileSync(KUBECONFIG, 'utf8')));
  config.users.push({ ...added.users[0], name: 'other' });
  config.contexts.push({ name: 'other', context: { ...added.contexts[0].context, user: 'other' } });
  writeFileSync(env.KUBECONFIG, JSON.stringify(config));

  const status = (...flags) => scene.cli(['status', ...flags], { env });
  expect((await status()).stdout).toMatch(/^first /m);
  expect((await status('--context', 'other')).stdout).toMatch(/^second /m);
  expect(await status('--context', 'absent')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no context "absent"'),
  });
});

test('status follows a producer whose template the user may not read', async ({ scene }) => {
  const team = await scene.tenant();
  const name = scene.named('db');
  await scene.objects.put({
    apiVersion: 'stackwire.dev/v1alpha1',
    kind: 'StackTemplate',
    metadata: { name },
    spec: { resources: waitsFor('absent'), outputs: publishes('db') },
  });
  await team.stack('base', { templateRef: { name } });
  await team.stack('web', { imports: [{ name: 'db' }] });
  await Promise.all([team.reason('base', 'WaitingForObject'), team.reason('web', 'ImportUnavailable')]);
  const env = await signIn(scene.cluster, team, VIEWER);
  expect(await causesOf(scene, team, 'web', env)).toMatchObject([
    { stack: `${team.name}/base`, reason: 'WaitingForObject' },
  ]);
});

test("status stays on one screen, and a check's message cannot drive the terminal", async ({ scene }) => {
  const team = await scene.tenant();
  const resources = Array.from({ length: 60 }, (_, index) => ({ name: `v${index}`, value: index }));
  await team.stack('big', {
    resources,
    checks: [{ name: 'semaphore', expression: false, message: 'no\u001b[2J\rway' }],
  });
  await team.reason('big', 'CheckFailed');
  const { stdout } = await scene.cli(['status', 'big', '-n', team.name]);
  expect(stdout.split('\n').length).toBeLessThan(24);
  expect(stdout).toContain('✗ check semaphore');
  expect(stdout).toContain(String.raw`no\u001b[2J\rway`);
});

isolatedTest('a stale status is not taken for Ready, and a dead controller is named', async ({ scene }) => {
  const team = await scene.tenant();
  const status = () => scene.cli(['status', 'web', '-n', team.name]);
  await scene.objects.put({ apiVersion: 'stackwire.dev/v1alpha1', kind: 'StackTemplate', metadata: { name: 'empty' } });
  await team.stack('web', { templateRef: { name: 'empty' } });
  expect(await status()).toMatchObject({ code: 1, stderr: expect.stringContaining('controller is not running') });

  const controller = await scene.startController({ args: ['--lease-seconds=4'] });
  await team.ready('web');
  await controller.kill();
  const applied = await scene.cli(['apply', 'web', '-n', team.name, '--template=empty', '--set=a=1', '--timeout=4s']);
  expect(applied).toMatchObject({ code: 1, stderr: expect.stringContaining('last renewed its Lease') });
  expect(await status()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('the spec is at generation 2, and the controller last reported on generation 1'),
    stderr: expect.stringContaining('last renewed its Lease'),
  });
});
