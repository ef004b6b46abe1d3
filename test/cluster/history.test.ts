import { pathOf, TEMPLATE_REVISIONS } from '@stackwire/api/kubernetes';
import { OUTPUT_MARK, OUTPUT_SECRET_TYPE } from '@stackwire/api';
import { eventually, expect, test } from '../support/harness.ts';
import { templateManifest } from '../support/manifests.ts';
import { appliesMap, copiesImport, readsMap } from '../support/members.ts';
import { command, inPhase, outputManifest, TO_ALL } from '../support/rollouts.ts';

const history = (output, field) => output.status.revisions.map((revision) => revision[field]);

test('a published Output lists its last revisions, with what changed and why, and logs the keys', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = (extra, more) => ({
    resources: [readsMap('source')],
    outputs: [{ name: 'db', values: { v: '${source.data.v}', extra, nothing: [null] }, ...more }],
  });
  await team.configMap('source', { v: 'first-value' });
  await team.stack('db', spec(1));
  await team.ready('db');
  await team.configMap('source', { v: 'second-value' });
  await team.expect('Output/db', { spec: { values: { v: 'second-value' } } });
  await team.stack('db', spec(2));
  const output = await team.expect('Output/db', { spec: { values: { extra: 2 } } });
  expect(history(output, 'changed')).toEqual([['extra'], ['v'], ['extra', 'nothing', 'v']]);
  expect(history(output, 'cause')).toEqual([
    `the spec of Stack ${team.name}/db was edited`,
    `ConfigMap ${team.name}/source changed`,
    `Stack ${team.name}/db was created`,
  ]);
  expect(output.status.revisions[2].values).toEqual({ v: 'first-value', extra: 1, nothing: [null] });
  await eventually(async () =>
    expect(scene.controller.log()).toMatch(new RegExp(`"${team.name}/db".*"changed":\\["v"\\]`)),
  );
  expect(scene.controller.log()).not.toContain('second-value');

  await team.stack('db', spec(1, { revisionHistoryLimit: 2 }));
  expect(history(await team.expect('Output/db', { spec: { revisionHistoryLimit: 2 } }), 'name')).toEqual(
    history(output, 'name').slice(0, 2).reverse(),
  );
  await team.stack('db', spec(1, { revisionHistoryLimit: 0 }));
  expect((await team.expect('Output/db', { spec: { revisionHistoryLimit: 0 } })).status.revisions).toBeUndefined();
});

test('a hand-written Output says who wrote it, and an undo lasts until the next revision', async ({ scene }) => {
  const team = await scene.tenant();
  await team.put(outputManifest('db', { values: { v: 'good' } }), 'terraform');
  await team.stack('web', copiesImport({ name: 'db' }));
  await team.expect('Output/db', { status: { revisions: [{ cause: 'written by hand, with terraform' }] } });
  await team.put(outputManifest('db', { values: { v: 'wrong' } }), 'typist');
  const output = await team.expect('Output/db', ({ status }) => status.revisions.length === 2);
  expect(output.status.revisions[0].cause).toBe('written by hand, with typist');
  await team.expect('ConfigMap/copy', { data: { v: 'wrong' } });

  await command(team, 'Output/db', { action: 'undo', to: output.status.revisions[1].name });
  await team.expect('ConfigMap/copy', { data: { v: 'good' } });
  await inPhase(team, 'Output/db', 'RolledBack');
  await team.put(outputManifest('db', { values: { v: 'mended' } }));
  await team.expect('ConfigMap/copy', { data: { v: 'mended' } });
  await team.expect('Output/db', ({ metadata, status }) => !metadata.annotations && !status.rollout);
});

test('only the controller changes a history, and one that came with a new Output is not trusted', async ({ scene }) => {
  const [a, b] = await scene.tenants('a', 'b');
  await a.put({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'private' },
    type: OUTPUT_SECRET_TYPE,
    stringData: { v: 'not-for-b' },
  });
  const time = '2030-01-01T00:00:00Z';
  const forged = {
    revisions: [{ name: 'x', time, values: {}, secretRef: { name: 'private', keys: ['v'] }, exportTo: TO_ALL }],
    rollout: { phase: 'RolledBack', stable: 'x', target: 'y' },
  };
  await b.stack('web', copiesImport({ name: 'db', namespace: a.name }));
  await a.put({ ...outputManifest('db', { values: { v: 'open' }, exportTo: TO_ALL, rollout: {} }), status: forged });
  await b.expect('ConfigMap/copy', { data: { v: 'open' } });
  expect(history(await inPhase(a, 'Output/db', 'Complete'), 'values')).toEqual([{ v: 'open' }]);

  await expect(a.patch('Output/db', { status: forged })).rejects.toThrow('only the controller may change');
  await a.grant([{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }], 'owner');
  const asController = ['-n', a.name, 'patch', 'output/db', '--type=merge', '--field-manager=stackwire'];
  await expect(
    scene.cluster.kubectl([...asController, '--as=owner', '-p', JSON.stringify({ status: forged })]),
  ).rejects.toThrow('only the controller may change');
  await expect(a.patch('Output/db', { status: null })).rejects.toThrow('would drop');
  await a.patch('Output/db', { spec: { rollout: null }, status: null });
  await a.expect('Output/db', ({ status }) => status.revisions.length === 1);
});

test('large values leave the history, and a Secret that someone else has just written is given time', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const secret = (name) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, labels: { [OUTPUT_MARK]: 'db' } },
    type: OUTPUT_SECRET_TYPE,
    stringData: { k: name },
  });
  await team.put([secret('one'), secret('two'), secret('next')]);
  for (const [at, name] of ['one', 'two'].entries()) {
    await team.put(outputManifest('db', { values: { big: name.repeat(30_000) }, secretRef: { name, keys: ['k'] } }));
    await team.expect('Output/db', ({ status }) => status.revisions.length === at + 1);
  }
  await team.gone('Secret/one');
  await scene.settled();
  expect((await team.list('Secret')).map(({ metadata }) => metadata.name)).toEqual(['next', 'two']);
  const [newest, older] = (await team.get('Output/db')).status.revisions;
  expect([newest.values.big.length, newest.changed, older.values, older.secretDeleted]).toEqual([
    90_000,
    ['big', 'k'],
    undefined,
    true,
  ]);
});

test('a template counts its Stacks, and keeps the content of its listed revisions and no other', async ({ scene }) => {
  const team = await scene.tenant();
  const name = scene.named('web');
  const ref = `StackTemplate/${name}`;
  const kept = async () => (await scene.objects.list('TemplateRevision')).filter(({ spec }) => spec.template === name);
  await team.stack('good', { templateRef: { name } });
  await team.stack('bad', { templateRef: { name }, serviceAccountName: 'absent' });
  for (const v of ['1', '2', '3']) {
    await scene.objects.put(templateManifest(name, { revisionHistoryLimit: 2, resources: [appliesMap('env', { v })] }));
    await scene.objects.expect(ref, { status: { observedGeneration: Number(v) } });
  }
  const template = await scene.objects.expect(ref, { status: { stackCount: 2, readyCount: 1 } });
  await eventually(async () =>
    expect(new Set((await kept()).map(({ spec }) => spec.revision))).toEqual(new Set(history(template, 'name'))),
  );
  await expect(scene.objects.delete(`TemplateRevision/${(await kept())[0].metadata.name}`)).rejects.toThrow(
    'only the controller',
  );
  // As a controller would that signs in as the admin.
  const { name: revision, uid } = (await kept())[0].metadata;
  await scene.objects.request({
    verb: 'delete',
    path: pathOf(TEMPLATE_REVISIONS, undefined, revision),
    body: { preconditions: { uid }, dryRun: ['All'] },
  });

  const [, { name: to }] = template.status.revisions;
  await command(scene.objects, ref, { action: 'undo', to });
  await team.expect('ConfigMap/env', { data: { v: '2' } });
  await team.expect('Stack/good', { status: { template: { name, generation: 2, revision: to } } });
  await scene.objects.delete(ref);
  await eventually(async () => expect(await kept()).toEqual([]));
});
