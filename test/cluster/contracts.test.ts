import { API_VERSION, OUTPUT_SECRET_TYPE } from '@stackwire/api';
import { conditionOf, expect, test } from '../support/harness.ts';
import { appliesMap, copiesImport, isAlive } from '../support/members.ts';
import { outputManifest, TO_ALL } from '../support/rollouts.ts';

const TEXT = { type: 'string' };
const ADDRESS = { type: 'string', format: 'ipv4' };
const importing = (a) => copiesImport({ name: 'db', namespace: a.name });
const usingAll = (a, data) => ({
  imports: [{ name: 'db', namespace: a.name, optional: true }],
  resources: [appliesMap('env', data)],
});

/** Both ways to write an Output, and to wait for its verdict. */
const WRITERS = [
  ['published', (a, spec) => a.stack('db', { outputs: [{ name: 'db', exportTo: TO_ALL, ...spec }] })],
  ['hand-written', (a, spec) => a.put(outputManifest('db', { exportTo: TO_ALL, ...spec }))],
];
const verdict = (a, reason, text = '') =>
  a.expect(
    'Output/db',
    (output) => conditionOf(output, 'Ready').reason === reason && conditionOf(output, 'Ready').message.includes(text),
  );

test.for(WRITERS)('%s values that break their keys reach no importer, old or new', async ([, write], { scene }) => {
  const [a, b, c] = await scene.tenants('a', 'b', 'c');
  const keys = {
    v: ADDRESS,
    port: { type: 'integer', 'x-kubernetes-validations': [{ rule: 'self > 0' }] },
    ca: { ...TEXT, optional: true },
  };
  await write(a, { keys, values: { v: '10.0.0.1', port: 1, unlisted: [1] } });
  await b.stack('web', importing(a));
  await b.ready('web');
  const { resourceVersion } = (await b.get('ConfigMap/copy')).metadata;
  for (const [values, text] of [
    [{ v: 'nonsense', port: 1 }, 'v must match format "ipv4"'],
    [{ v: '10.0.0.2', port: 0 }, 'port: must satisfy self > 0'],
    [{ v: '10.0.0.2' }, 'port has no value'],
  ]) {
    await write(a, { keys, values });
    await verdict(a, 'InvalidOutput', text);
  }
  await c.stack('web', importing(a));
  await c.expect('ConfigMap/copy', { data: { v: '10.0.0.1' } });
  expect((await b.get('ConfigMap/copy')).metadata.resourceVersion).toBe(resourceVersion);
  await write(a, { keys, values: { v: '10.0.0.2', port: 1 } });
  await b.expect('ConfigMap/copy', { data: { v: '10.0.0.2' } });
});

test.for(WRITERS)(
  'a key of a %s Output is kept for those who need it, until they let go',
  async ([, write], { scene }) => {
    const [a, whole, careful] = await scene.tenants('a', 'whole', 'careful');
    await write(a, { keys: { host: TEXT }, values: { host: 'h' } });
    await whole.stack('web', usingAll(a, "${db == null ? {} : toEnv({'db': db})}"));
    await careful.stack(
      'web',
      usingAll(a, { v: "${db != null && 'host' in db && has(db.host) ? db.?host.orValue('') : 'none'}" }),
    );
    await whole.expect('ConfigMap/env', { data: { DB_HOST: 'h' } });
    await careful.expect('ConfigMap/env', { data: { v: 'h' } });

    for (const keys of [{ addr: TEXT }, { addr: TEXT, host: { ...TEXT, optional: true } }, undefined]) {
      await write(a, { keys, values: { addr: 'h' } });
      await scene.settled();
      await verdict(a, 'KeyInUse', `"host" is still used by ${whole.name}/web;`);
    }
    expect((await whole.get('ConfigMap/env')).data).toEqual({ DB_HOST: 'h' });
    await whole.stack('web', usingAll(a, { v: "${db.?addr.orValue('')}" }));
    await careful.expect('ConfigMap/env', { data: { v: 'none' } });
  },
);

test('a deprecated key is a condition of its importers, and a removed one is missing', async ({ scene }) => {
  const [a, b] = await scene.tenants('a', 'b');
  const write = (keys, values, member) =>
    a.stack('db', { resources: [appliesMap(member)], outputs: [{ name: 'db', keys, values, exportTo: TO_ALL }] });
  await write({ v: { ...TEXT, deprecated: 'use host' } }, { v: 'h' }, 'old');
  await b.stack('web', importing(a));
  expect(conditionOf(await b.ready('web'), 'Deprecated').message).toBe('source.v is deprecated: use host');

  await write({}, {}, 'new');
  expect(conditionOf(await a.reason('db', 'KeyInUse'), 'PruneHeld').reason).toBe('OutputInUse');
  expect(await isAlive(a, 'ConfigMap/old')).toBe(true);
  await write({ v: { removed: true } }, {}, 'new');
  expect(conditionOf(await b.reason('web', 'WaitingForField'), 'Deprecated')).toBeUndefined();
  await a.gone('ConfigMap/old');
});

test('a secret value that breaks its rule is never quoted, and keys that are no schema are refused', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const password = scene.named('hunter');
  const keys = { password: { ...TEXT, pattern: '^[0-9]+$' } };
  await team.put({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 's' },
    type: OUTPUT_SECRET_TYPE,
    stringData: { password },
  });
  await team.put(outputManifest('db', { keys, secretRef: { name: 's', keys: ['password'] } }));
  await team.stack('web', copiesImport({ name: 'db' }));
  await team.stack('app', {
    resources: [{ name: 's', read: { apiVersion: 'v1', kind: 'Secret', name: 's' } }],
    outputs: [{ name: 'app', keys, secretValues: '${s.stringData}' }],
  });
  await team.reason('app', 'InvalidOutput', 'password must match pattern');
  await verdict(team, 'InvalidOutput', 'password must match pattern');
  await team.reason('web', 'ImportUnavailable', 'keep to its keys');
  await scene.assertNoLeak(password);
  await expect(team.stack('bad', { outputs: [{ name: 'bad', keys: { v: 'string' } }] })).rejects.toThrow(
    'spec.outputs[0].keys.v',
  );
});

test('a Catalog lists what its namespace may import, with no values', async ({ scene }) => {
  const [a, b] = await scene.tenants('a', 'b');
  const exportTo = { namespaceSelector: { matchLabels: { tier: a.name } } };
  const keys = {
    host: { ...TEXT, description: 'Address', deprecated: 'use url' },
    ca: { ...TEXT, optional: true },
    old: { removed: true },
  };
  const write = (host) =>
    a.stack('db', {
      outputs: [
        {
          name: 'db',
          description: 'Orders',
          keys,
          values: { host, port: 1 },
          secretValues: { password: 'p' },
          exportTo,
        },
        { name: 'private' },
      ],
    });
  const fromA = ({ status }) => status.outputs.filter(({ namespace }) => namespace === a.name);
  await write('a-plain-value');
  await a.ready('db');
  await b.put({ apiVersion: API_VERSION, kind: 'Catalog', metadata: { name: 'default' } });
  await b.expect('Catalog/default', (catalog) => fromA(catalog).length === 0);

  await b.patch(`Namespace/${b.name}`, { metadata: { labels: { tier: a.name } } });
  const listed = fromA(await b.expect('Catalog/default', (catalog) => fromA(catalog).length > 0));
  const described = {
    host: keys.host,
    ca: keys.ca,
    port: { type: 'integer' },
    password: { type: 'string', secret: true },
  };
  expect(listed).toEqual([{ namespace: a.name, name: 'db', description: 'Orders', keys: described }]);
  await a.delete('Stack/db');
  await b.expect('Catalog/default', (catalog) => fromA(catalog).length === 0);
});
