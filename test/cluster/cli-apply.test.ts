import { Daemon } from '../../tools/cluster/daemon.ts';
import { expect, test } from '../support/harness.ts';
import { templateManifest } from '../support/manifests.ts';
import { signIn } from '../support/sign-in.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

async function setUp(scene) {
  const team = await scene.tenant();
  const template = scene.named('app');
  await scene.objects.put(`
    apiVersion: stackwire.dev/v1alpha1
    kind: StackTemplate
    metadata: {name: ${template}}
    spec:
      paramsSchema:
        type: object
        properties: {tag: {type: string}, size: {type: integer, default: 1}, source: {type: string}}
      resources:
        - {name: source, when: has(params.source), read: {apiVersion: v1, kind: ConfigMap, name: "\${params.source}"}}
        - name: env
          dependsOn: [source]
          apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: env}, data: {tag: "\${params.tag}", size: "\${params.size}"}}
  `);
  const apply = (args, options = {}) =>
    scene.cli(['apply', 'web', '-n', team.name, '--template', template, ...args], options);
  return { team, template, apply };
}

test('apply returns only once the new values are in place, and bad values change nothing', async ({ scene }) => {
  const { team, apply } = await setUp(scene);
  const created = await apply(['--values', '-', '--set', 'tag=10'], { input: 'tag: a\nsize: 3\n' });
  expect(created).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/created\n.*✓ resource env {2}Ready\n.*is Ready\n$/s),
  });
  expect(created.stdout).not.toContain('\u001b');
  expect((await team.get('ConfigMap/env')).data).toEqual({ tag: '10', size: '3' });

  expect(await apply(['--set', 'tag=b'])).toMatchObject({ code: 0, stdout: expect.stringContaining('updated') });
  expect((await team.get('ConfigMap/env')).data).toEqual({ tag: 'b', size: '1' });
  expect(await apply(['--set', 'tga=c'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('tga is not a parameter'),
  });
  expect(await apply(['--template', 'absent'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('absent does not exist'),
  });
  expect((await apply(['--values', 'absent.yaml'])).code).toBe(2);
  expect(await apply(['--set', 'tag=b'])).toMatchObject({ code: 0, stdout: expect.stringContaining('unchanged') });

  await team.patch('Stack/web', { spec: { suspend: true } });
  expect(await apply(['--set', 'tag=d'])).toMatchObject({ code: 1, stderr: expect.stringContaining('is suspended') });
});

test('--reuse-values keeps the params, also on the way to another template', async ({ scene }) => {
  const { team, apply } = await setUp(scene);
  const next = scene.named('next');
  const properties = { tag: { type: 'string' }, zone: { type: 'string' } };
  await scene.objects.put(templateManifest(next, { paramsSchema: { type: 'object', properties } }));
  expect((await apply(['--reuse-values', '--set=tag=a'])).code).toBe(0);
  expect((await apply(['--reuse-values', '--set=size=3'])).code).toBe(0);
  expect((await team.get('ConfigMap/env')).data).toEqual({ tag: 'a', size: '3' });

  const move = ['--template', next, '--reuse-values', '--set=zone=z'];
  expect(await apply(move)).toMatchObject({ code: 1, stderr: expect.stringContaining('size is not a parameter') });
  expect((await apply([...move, '--set=size=null'])).code).toBe(0);
  expect((await team.get('Stack/web')).spec.params).toEqual({ tag: 'a', zone: 'z' });
});

test('apply waits for what is missing, and at its timeout says what that is', async ({ scene }) => {
  const { team, apply } = await setUp(scene);
  const args = ['--set', 'tag=a', '--set', 'source=late'];
  expect((await apply([...args, '--timeout=0'])).code).toBe(0);
  await team.reason('web', 'WaitingForObject');
  expect(await apply([...args, '--timeout=100ms'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Root cause: WaitingForObject.*late does not exist/s),
    stderr: expect.stringContaining('not Ready after 100ms'),
  });

  const overtaken = apply([...args, '--set', 'size=2']);
  await team.expect('Stack/web', { spec: { params: { size: 2 } } });
  const waiting = apply([...args, '--set', 'size=3']);
  expect(await overtaken).toMatchObject({ code: 1, stderr: expect.stringContaining('someone else changed') });
  await team.configMap('late', {});
  expect((await waiting).code).toBe(0);
});

test('Ctrl-C ends a waiting apply by its signal, so that a script stops too, and leaves the Stack', async ({
  scene,
}) => {
  const { team, template } = await setUp(scene);
  const args = ['apply', 'web', '-n', team.name, '--template', template, '--set=tag=a', '--set=source=late'];
  const apply = new Daemon(temporaryFolder(), 'apply');
  apply.start(process.execPath, [scene.program, ...args, '--timeout=1h'], scene.cluster.env);
  try {
    await apply.until(async () => expect(apply.log()).toContain('WaitingForObject'));
    apply.signal('SIGINT');
    expect(await apply.exit).toBeNull();
  } finally {
    await apply.kill();
  }
  await team.configMap('late', {});
  await team.ready('web');
});

test('apply needs only get, create and patch on Stacks, and use', async ({ scene }) => {
  const { team, template, apply } = await setUp(scene);
  await team.put({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'deployer' } });
  await team.grant(
    [{ apiGroups: [''], resources: ['configmaps'], verbs: ['*'] }],
    `system:serviceaccount:${team.name}:deployer`,
  );
  const env = await signIn(scene.cluster, team, [
    { apiGroups: ['stackwire.dev'], resources: ['stacks'], verbs: ['get', 'create', 'patch'] },
    { apiGroups: ['stackwire.dev'], resources: ['stacktemplates'], resourceNames: [template], verbs: ['use'] },
    { apiGroups: [''], resources: ['serviceaccounts'], resourceNames: ['deployer'], verbs: ['use'] },
  ]);
  expect(await apply(['--set=tag=a'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('may not impersonate'),
  });
  expect((await apply(['--set=tag=a', '--service-account=deployer'], { env })).code).toBe(0);

  expect(await apply(['--set=tga=b'], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Root cause: InvalidParams'),
  });
  expect((await team.get('Stack/web')).spec.serviceAccountName).toBe('deployer');
});
