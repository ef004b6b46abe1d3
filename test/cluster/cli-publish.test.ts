import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { documentsOf } from '../../tools/cluster/objects.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { signInWithRole } from '../support/editor.ts';
import { eventually, expect, test } from '../support/harness.ts';

const terraform = (password, host = 'db.internal') => `{
  "host": {"sensitive": false, "type": "string", "value": "${host}"},
  "id": {"sensitive": false, "type": "number", "value": 9007199254740993},
  "tags": {"sensitive": false, "type": ["map", "string"], "value": {"team": "zürich", "owner": null}},
  "login": {"sensitive": true, "type": ["object", {"pin": "number"}], "value": {"pin": 12345678901234567890}},
  "password": {"sensitive": true, "type": "string", "value": "${password}"}
}`;

async function setUp(scene, role = 'edit') {
  const team = await scene.tenant();
  const env = await signInWithRole(scene, team, role);
  const publish = (args, input = '') => scene.cli(['publish', 'db', ...args], { env, input });
  const fromTerraform = (input, ...args) => publish(['--from-terraform', '-', ...args], input);
  return { team, env, publish, fromTerraform };
}

test('publish stores every type, writes nothing twice, and keeps what it does not set', async ({ scene }) => {
  const { team, env, publish, fromTerraform } = await setUp(scene);
  expect(await fromTerraform(terraform('first'), '--export-to', 'shop,billing', '--set', 'tags.tier=1')).toEqual({
    code: 0,
    stderr: '',
    stdout: `Output ${team.name}/db created\n  values: host, id, tags\n  secret values: login, password\n  exported to: billing, shop\n`,
  });
  const shown = await scene.cli(['outputs', 'db', '--show-secrets', '-o', 'json'], { env });
  expect(shown.stdout).toContain('"id": 9007199254740993');
  expect(JSON.parse(shown.stdout)).toMatchObject({
    tags: { team: 'zürich', owner: null, tier: 1 },
    login: '{"pin":12345678901234567890}',
    password: 'first',
  });
  const [secret] = await team.list('Secret');
  expect(secret).toMatchObject({ type: 'stackwire.dev/output', immutable: true });
  expect(secret.metadata.labels).toEqual({ 'stackwire.dev/output': 'db' });
  expect(secret.metadata.annotations).not.toHaveProperty(['stackwire.dev/stack']);

  const namespaceSelector = { matchLabels: { tier: 'gold' } };
  const paced = { rollout: { maxFailures: 1 }, revisionHistoryLimit: 3 };
  await team.patch('Output/db', { metadata: { labels: { a: 'b' } }, spec: { exportTo: { namespaceSelector } } });
  await team.expect('Output/db', { status: { conditions: [{ type: 'Ready', status: 'True' }] } });
  await scene.settled();
  const before = await team.get('Output/db');
  const file = join(temporaryFolder(), 'powershell.json');
  writeFileSync(file, `\ufeff${terraform('first').replaceAll('\n', '\r\n')}`, 'utf16le');
  expect((await publish(['--from-terraform', file, '--set', 'tags.tier=1'])).stdout).toContain('db unchanged');
  expect(await team.get('Output/db')).toEqual(before);

  await fromTerraform(terraform('first', 'moved'));
  const moved = await team.get('Output/db');
  expect(moved.spec).toMatchObject({ secretRef: before.spec.secretRef, exportTo: before.spec.exportTo });
  expect(moved).toMatchObject({ metadata: { labels: { a: 'b' } }, status: { conditions: before.status.conditions } });
  expect(moved.spec.values.tags).toEqual({ team: 'zürich', owner: null });

  await fromTerraform(terraform(`${scene.id}-second`));
  await eventually(async () => {
    expect((await team.list('Secret')).map(({ data }) => atob(data.password))).toEqual([`${scene.id}-second`]);
  });
  expect(await scene.cluster.kubectl(['get', 'outputs', '-n', team.name, '-o', 'yaml'])).not.toContain('-second');

  await team.patch('Output/db', { spec: paced });
  await scene.settled();
  const { revisions } = (await team.get('Output/db')).status;
  const replaced = await publish(['--values', '-', '--export-to', ''], 'host: a');
  expect(replaced.stdout).toContain('removed: id, tags, login, password');
  expect((await team.get('Output/db')).spec).toEqual({
    ...paced,
    values: { host: 'a' },
    exportTo: { namespaces: [], namespaceSelector },
  });
  await team.expect('Output/db', ({ status }) => {
    expect(status.revisions.slice(1).map(({ values }) => values)).toEqual(
      revisions.slice(0, 2).map(({ values }) => values),
    );
  });
});

test("publish leaves a Stack's Output alone, even one that is not published yet", async ({ scene }) => {
  const { team, fromTerraform } = await setUp(scene);
  await team.stack('owner', {
    resources: [{ name: 'source', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'source' } }],
    outputs: [{ name: 'db', values: { host: '${source.data.host}' } }],
  });
  const refusal = { code: 1, stderr: expect.stringContaining(`belongs to Stack ${team.name}/owner`) };
  expect(await fromTerraform(terraform('a'))).toMatchObject(refusal);
  await team.configMap('source', { host: 'mine' });
  await team.ready('owner');
  expect(await fromTerraform(terraform('a'))).toMatchObject(refusal);
  expect((await team.get('Output/db')).spec.values).toEqual({ host: 'mine' });
  expect(await team.list('Secret')).toEqual([]);
});

test('a dry run, bad input and a refusal write nothing, and only the dry run shows a secret', async ({ scene }) => {
  const { team, publish, fromTerraform } = await setUp(scene, 'view');
  const input = terraform('hunter2');
  const [secret, output] = documentsOf((await fromTerraform(input, '--dry-run')).stdout);
  expect(atob(secret.data.password)).toBe('hunter2');
  expect(output.spec.secretRef).toEqual({ name: secret.metadata.name, keys: ['login', 'password'] });

  for (const [args, code, cause] of [
    [['--from-terraform', '-'], 1, 'you may not create secrets'],
    [['--from-terraform', '-', '--set', 'password=hunter2'], 2, 'in the clear'],
    [['--values', '-'], 2, 'to --from-terraform'],
    [[], 2, 'no values to publish'],
  ]) {
    const result = await publish(args, input);
    expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(cause) });
    expect(result.stderr).not.toContain('hunter2');
  }
  expect([...(await team.list('Output')), ...(await team.list('Secret'))]).toEqual([]);
});
