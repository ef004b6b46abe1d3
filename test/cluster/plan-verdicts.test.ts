import { OUTPUT_SECRET_TYPE } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { stackManifest, templateManifest } from '../support/manifests.ts';
import { applies, appliesMap, appliesSecret, configMap, copiesImport, namespace } from '../support/members.ts';
import { asRole, plan, planText } from '../support/plan.ts';

const patches = (name, v) => ({ resources: [{ name: 'p', patch: configMap(name, { v }) }] });
const owns = (name, data) => ({ resources: [appliesMap(name, data)] });
const reasons = ({ stacks }) =>
  stacks.flatMap(({ stack, reason }) => (reason ? `${stack.split('/')[1]} ${reason}` : []));

test('plan sees two writes of one field, whichever comes first and whichever is new', async ({ scene }) => {
  const team = await scene.tenant();
  await Promise.all([
    team.configMap('free', { own: '1' }),
    team.configMap('taken', { own: '1' }),
    team.stack('owner', owns('env', { own: '1' })),
  ]);
  await Promise.all([team.stack('first', patches('taken', '1')), team.stack('guest', patches('env', '1'))]);
  await Promise.all([team.ready('first'), team.ready('guest')]);
  const files = Object.entries({
    one: patches('free', '1'),
    two: patches('free', '2'),
    second: patches('taken', '2'),
    early: patches('new', '2'),
    maker: owns('new', { v: '1' }),
    late: patches('new', '3'),
    agrees: patches('new', '1'),
    empty: owns('empty', {}),
    filler: patches('empty', '1'),
    owner: owns('env', { v: '2' }),
  }).map(([name, spec]) => stackManifest(name, spec));

  for (const flags of [[], await asRole(scene, team, 'edit'), await asRole(scene, team, 'view')]) {
    const set = await plan(scene, team, files, ...flags);
    expect(set.code).toBe(1);
    expect(
      reasons(set)
        .map((line) => line.replace('one ', 'two '))
        .sort(),
    ).toEqual([
      'early Conflict',
      'filler Conflict',
      'guest Conflict',
      'late Conflict',
      'second Conflict',
      'two Conflict',
    ]);
  }
  await team.put(files);
  for (const name of ['early', 'filler', 'guest', 'late', 'second']) await team.reason(name, 'Conflict');
});

test('plan refuses what is too large, as the controller does', async ({ scene }) => {
  const team = await scene.tenant();
  const params = { text: 'x'.repeat(100_000) };
  const large = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`k${at}`, '${params.text}']));
  const { apiVersion, kind } = await scene.install();
  const specs = {
    values: { params, outputs: [{ name: 'values', values: large }] },
    secrets: { params, outputs: [{ name: 'secrets', secretValues: large }] },
    map: { params, ...owns('large', large) },
    custom: { params, resources: [applies({ apiVersion, kind, metadata: { name: 'large' }, spec: large })] },
  };
  const files = Object.entries(specs).map(([name, spec]) => stackManifest(name, spec));
  const set = await plan(scene, team, files);
  expect(set.code).toBe(1);
  await team.put(files);
  for (const name of Object.keys(specs)) await team.reason(name, set.of(name).reason);
  expect([set.of('values').reason, set.of('secrets').reason]).toEqual(['LimitExceeded', 'LimitExceeded']);
});

test("a change to a hand-written Output's Secret reaches its importers, or names those unseen", async ({ scene }) => {
  const [a, b] = await scene.tenants('a', 'b');
  const secret = (v) => ({ ...appliesSecret('db', { v }).apply, type: OUTPUT_SECRET_TYPE });
  const spec = { secretRef: { name: 'db', keys: ['v'] }, exportTo: { namespaces: ['*'] } };
  await a.put([secret('made-up-old'), { ...stackManifest('db', spec), kind: 'Output' }]);
  await b.stack('web', {
    imports: [{ name: 'db', namespace: a.name }],
    resources: [appliesSecret('env', { v: '${db.v}' })],
  });
  await Promise.all([b.ready('web'), a.expect('Output/db', { status: { importerCount: 1 } })]);

  const set = await plan(scene, a, [secret('made-up-new')]);
  expect(set.lines('web')).toEqual(['update Secret env', 'data.v: (sensitive) -> (sensitive)']);
  expect(set.stdout).not.toMatch(new RegExp(`made-up|${btoa('made-u')}`));
  expect(await plan(scene, a, [secret('made-up-new')], ...(await asRole(scene, a, 'edit')))).toMatchObject({
    complete: false,
    unseen: [{ importers: [`${b.name}/web`] }],
  });
});

test('--delete shows a teardown, or what holds it, and deletes nothing', async ({ scene }) => {
  const team = await scene.tenant();
  await team.grantClusterWide();
  const [space, { crd }] = [scene.named('space'), scene.kind()];
  const resources = [
    appliesMap('gone', {}),
    appliesMap('kept', {}, { deletionPolicy: 'Retain' }),
    applies(namespace(space), { name: 'space' }),
    applies(crd, { name: 'crd' }),
  ];
  await team.stack('db', { resources, outputs: [{ name: 'db', values: { v: '1' } }] });
  await team.stack('web', copiesImport({ name: 'db' }));
  await team.stack('safe', { deletionProtection: true });
  await team.ready('web');
  await scene.settled();
  const everything = async () => [
    ...(await Promise.all(['Stack', 'Output', 'ConfigMap'].map((kind) => team.list(kind)))),
    await team.get(`Namespace/${space}`),
    await team.get(`CustomResourceDefinition/${crd.metadata.name}`),
  ];
  const before = await everything();

  const held = await plan(scene, team, [], '--delete', 'db');
  expect(held).toMatchObject({ code: 1, stacks: [{ reason: 'OutputInUse', deleted: false, changes: [] }] });
  const both = await plan(scene, team, [], '--delete', 'db', '--delete', 'web');
  expect([both.code, both.lines('web')]).toEqual([0, ['delete ConfigMap copy']]);
  expect(both.lines('db').sort()).toEqual([
    'delete ConfigMap gone',
    `delete CustomResourceDefinition ${crd.metadata.name}`,
    `delete Namespace ${space}`,
    'delete Output db',
    'retain ConfigMap kept',
  ]);
  expect((await planText(scene, team, [], '--delete', 'web', '--fail-on-delete')).code).toBe(1);
  expect((await planText(scene, team, [stackManifest('web', {})], '--fail-on-delete')).code).toBe(1);
  expect((await planText(scene, team, [stackManifest('new', owns('new', {}))], '--fail-on-delete')).code).toBe(0);
  const refused = await planText(scene, team, [], '--delete', 'safe');
  expect([refused.code, refused.stdout]).toEqual([1, expect.stringContaining('deletionProtection')]);
  expect(await everything()).toEqual(before);
});

test('an Output passes from one Stack to another without its importers noticing', async ({ scene }) => {
  const team = await scene.tenant();
  const publishes = { outputs: [{ name: 'db', values: { v: '1' }, secretValues: { password: 'made-up' } }] };
  await team.stack('old', publishes);
  await team.stack('web', copiesImport({ name: 'db' }));
  await team.ready('web');
  const successor = stackManifest('new', publishes);
  expect(reasons(await plan(scene, team, [successor]))).toEqual(['new Conflict']);
  for (const [files, ...flags] of [[[stackManifest('old', {}), successor]], [[successor], '--delete', 'old']]) {
    const set = await plan(scene, team, files, ...flags);
    expect([set.code, set.of('web'), set.lines('old'), set.of('old').notes]).toEqual([0, undefined, [], []]);
    expect(set.lines('new')).toEqual(['update Output db', `stack: ${team.name}/old -> ${team.name}/new`]);
  }
});

test('Stacks that change alike, or break alike, are shown once', async ({ scene }) => {
  const [a, b] = await scene.tenants('a', 'b');
  const templateRef = { name: scene.named('t') };
  const template = (v) =>
    templateManifest(templateRef.name, { resources: [appliesMap('${stack.name}', { v }, { name: 'env' })] });
  await scene.objects.put(template('old'));
  const users = [
    [a, 'one'],
    [b, 'two'],
    [b, 'odd'],
  ];
  for (const [team, name] of users) {
    await team.stack(name, { templateRef, params: { v: name === 'odd' ? 'x' : 'new' } });
  }
  for (const [team, name] of users) await team.ready(name);

  const { stdout } = await planText(scene, a, [template('${params.v}')]);
  expect(stdout.match(/"old" -> .*/g).sort()).toEqual(['"old" -> "new"', '"old" -> "x"']);
  expect(stdout).toContain(`2 Stacks ${a.name}/one, ${b.name}/two`);
  expect(stdout).toContain('4 to update');
  expect((await planText(scene, a, [template('${1 / size(stack.name.substring(3))}')])).stdout).toContain(
    '3 Stacks ' + a.name,
  );
});
