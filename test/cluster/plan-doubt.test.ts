import { RBAC_VERSION } from '../../tools/cluster/tenant.ts';
import { expect, test } from '../support/harness.ts';
import { stackManifest, templateManifest } from '../support/manifests.ts';
import { applies, appliesDeployment, appliesMap, appliesSecret, configMap, copiesImport } from '../support/members.ts';
import { asRole, plan, planText } from '../support/plan.ts';

const lastLine = ({ stdout }) => stdout.trimEnd().split('\n').at(-1);
const names = (refs) => refs.map(({ name }) => name).sort();

test('what comes of an unreadable import is unknown, and neither changed nor pruned', async ({ scene }) => {
  const [a, b] = await scene.tenants('a', 'b');
  const values = { host: 'h', on: true, zones: ['x'] };
  await a.stack('db', {
    outputs: [{ name: 'db', values, secretValues: { password: 'made-up' }, exportTo: { namespaces: ['*'] } }],
  });
  const web = stackManifest('web', {
    imports: [{ name: 'db', namespace: a.name }],
    resources: [
      appliesSecret('env', "${toEnv({'db': db})}"),
      appliesMap('maybe', {}, { when: 'db.on' }),
      appliesMap('zone-${each.value}', {}, { name: 'zones', forEach: '${db.zones}' }),
      appliesMap('at-${db.host}', {}, { name: 'at' }),
      applies({ ...configMap('frozen', { v: '${db.host}' }), immutable: true }, { recreate: true }),
    ],
    outputs: [{ name: 'web', values: "${toEnv({'db': {'zones': db.zones}})}", secretValues: "${toEnv({'all': db})}" }],
  });
  await b.put(web);
  const copy = appliesSecret('copy', { zone: '${web.DB_ZONES_0}', password: '${web.ALL_PASSWORD}' });
  await b.stack('below', { imports: [{ name: 'web' }], resources: [copy] });
  await b.ready('below');

  for (const role of ['edit', 'view']) {
    const flags = await asRole(scene, b, role);
    const set = await plan(scene, b, [web], ...flags);
    expect(set).toMatchObject({ code: 0, complete: false, deletes: false });
    expect(set.stacks.flatMap(({ changes }) => changes)).toEqual([]);
    const text = await planText(scene, b, [web], '--strict', ...flags);
    expect([text.code, lastLine(text)]).toEqual([1, expect.stringContaining('incomplete')]);
    expect(text.stdout).not.toContain('no changes');
  }
  const whole = await planText(scene, b, [web], '--strict');
  expect([whole.code, lastLine(whole)]).toEqual([0, 'Plan: no changes.']);
});

test('someone who may only view sees real changes, and none that come of defaults or Secrets', async ({ scene }) => {
  const team = await scene.tenant();
  const readyWhen = 'true';
  const spec = (image) => {
    const env = [{ name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }];
    const resources = { limits: { cpu: '1000m', memory: '1024Mi' }, requests: { cpu: 0.5 } };
    const policy = { podSelector: {}, ingress: [{ ports: [{ port: 80 }] }] };
    return {
      resources: [
        appliesDeployment('web', { image, env, resources, ports: [{ containerPort: 80 }] }, { readyWhen }),
        applies({
          apiVersion: 'networking.k8s.io/v1',
          kind: 'NetworkPolicy',
          metadata: { name: 'ingress' },
          spec: policy,
        }),
        applies({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'svc' }, spec: { ports: [{ port: 80 }] } }),
        appliesSecret('token', { v: 'made-up' }, { generate: { key: {} } }),
        applies({ apiVersion: RBAC_VERSION, kind: 'Role', metadata: { name: 'nothing' } }),
      ],
      outputs: [{ name: 'web', values: { ip: '${svc.spec.clusterIP}' }, secretValues: { v: '${token.stringData.v}' } }],
    };
  };
  await team.stack('app', spec('app:1'));
  await team.ready('app');
  const image = ['update Deployment web', 'spec.template.spec.containers[name=app].image: app:1 -> app:2'];
  const edit = [stackManifest('app', spec('app:2'))];
  const viewer = await asRole(scene, team, 'view');

  const viewed = await plan(scene, team, edit, ...viewer);
  expect([viewed.code, viewed.complete, viewed.lines('app')]).toEqual([0, false, image]);
  expect(names(viewed.of('app').unknown)).toEqual(expect.arrayContaining(['nothing', 'token']));
  expect(viewed.stdout).not.toContain('generated');
  const edited = await plan(scene, team, edit, ...(await asRole(scene, team, 'edit')));
  expect([edited.lines('app'), names(edited.of('app').unknown)]).toEqual([image, ['nothing']]);

  // The Deployment is written twice here, so the second write cannot be tried as it is.
  const patch = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web', labels: { seen: 'yes' } } };
  const twice = await plan(scene, team, [
    stackManifest('also', { resources: [{ name: 'p', patch, readyWhen }] }),
    ...edit,
  ]);
  expect([twice.complete, twice.lines('app')]).toEqual([true, image]);
  expect(twice.lines('also')).toEqual(['update Deployment web', 'metadata.labels.seen: undefined -> yes']);

  const pruned = await plan(scene, team, [stackManifest('app', {})], ...viewer);
  expect(pruned.lines('app')).toEqual(expect.arrayContaining(['delete Secret token', 'delete Deployment web']));

  const evaluate = (expression) => scene.cli(['eval', '--stack', 'app', '-n', team.name, ...viewer, expression]);
  expect(await evaluate('svc.spec.ports[0].targetPort')).toMatchObject({ code: 0, stdout: '80\n' });
  expect(await evaluate('token.stringData.v')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('you may not get secrets'),
  });
});

test('a Stack whose template may not be read is not run, and the plan says so', async ({ scene }) => {
  const team = await scene.tenant();
  const templateRef = { name: scene.named('t') };
  await scene.objects.put(templateManifest(templateRef.name, copiesImport({ name: 'db' })));
  const db = (v) => stackManifest('db', { outputs: [{ name: 'db', values: { v } }] });
  await team.put([db('1'), stackManifest('web', { templateRef })]);
  await Promise.all([team.ready('web'), team.expect('Output/db', { status: { importerCount: 1 } })]);
  const flags = await asRole(scene, team, 'edit');

  const itself = await planText(scene, team, [stackManifest('web', { templateRef, params: { a: 1 } })], ...flags);
  expect([itself.code, lastLine(itself)]).toEqual([0, expect.stringContaining('incomplete')]);
  expect(itself.stdout).toMatch(/not run\n.*you may not get stacktemplates/);
  expect(itself.stdout).not.toContain('no changes');

  const upstream = await plan(scene, team, [db('2')], ...flags);
  expect([upstream.complete, upstream.of('web').ready]).toEqual([false, null]);
  expect((await plan(scene, team, [], '--delete', 'db', ...flags)).of('db').reason).toBe('OutputInUse');
  expect(await plan(scene, team, [db('1')], '--strict', ...flags)).toMatchObject({ code: 0, complete: true });
});

test('rights that the files themselves would grant cannot be tried', async ({ scene }) => {
  const team = await scene.tenant('team', []);
  const app = stackManifest('app', { resources: [appliesMap('env', {})] });
  expect(await plan(scene, team, [app])).toMatchObject({ complete: true, stacks: [{ reason: 'Forbidden' }] });
  const role = { apiVersion: RBAC_VERSION, kind: 'Role', metadata: { name: 'unrelated' } };
  expect(await plan(scene, team, [app, role])).toMatchObject({ code: 0, complete: false });
});

test('a key of a patched Secret that may not be read is unknown, and not missing', async ({ scene }) => {
  const team = await scene.tenant();
  await team.secret('theirs', { own: 'made-up' });
  const patch = { name: 'theirs', patch: appliesSecret('theirs', { added: 'x' }).apply };
  const app = stackManifest('app', { resources: [patch, appliesSecret('copy', { v: '${theirs.stringData.own}' })] });
  const set = await plan(scene, team, [app], ...(await asRole(scene, team, 'view')));
  expect(set).toMatchObject({ complete: false, stacks: [{ ready: true, changes: [] }] });
});
