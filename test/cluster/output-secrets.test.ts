import { API_VERSION, OUTPUT_MARK, OUTPUT_SECRET_TYPE, STACK_MARK } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { applies } from '../support/members.ts';

const SECRET = { apiVersion: 'v1', kind: 'Secret' };
const producer = (...namespaces) => ({
  resources: [{ name: 'source', read: { ...SECRET, name: 'source' } }],
  outputs: [{ name: 'db', secretValues: { password: '${source.stringData.password}' }, exportTo: { namespaces } }],
});
const importer = (namespace) => ({
  imports: [{ name: 'db', namespace }],
  resources: [applies({ ...SECRET, metadata: { name: 'copy' }, stringData: { password: '${db.password}' } })],
});
const secretOf = async (team) => `Secret/${(await team.get('Output/db')).spec.secretRef.name}`;

test('secret values live in an immutable Secret, which is replaced when they change and goes with the Output', async ({
  scene,
}) => {
  const [team, shop] = await scene.tenants('team', 'shop');
  const [first, second] = [scene.named('first'), scene.named('second')];
  await team.secret('source', { password: first });
  await team.stack('producer', producer(shop.name));
  await shop.stack('importer', importer(team.name));
  await shop.expect('Secret/copy', { data: { password: btoa(first) } });
  const old = await secretOf(team);
  expect(await team.get(old)).toMatchObject({
    type: OUTPUT_SECRET_TYPE,
    immutable: true,
    metadata: { labels: { [OUTPUT_MARK]: 'db' } },
  });

  await team.secret('source', { password: second });
  await shop.expect('Secret/copy', { data: { password: btoa(second) } });
  await team.gone(old);
  const deleted = await secretOf(team);
  await team.delete(deleted);
  await team.expect('Output/db', ({ spec }) => `Secret/${spec.secretRef.name}` !== deleted);
  for (const password of [first, second]) await scene.assertNoLeak(password);

  const last = await secretOf(team);
  await shop.delete('Stack/importer');
  await team.delete('Stack/producer');
  await team.gone(last);
});

test("a Stack's labelled Secret that no Output points to is deleted, and no other", async ({ scene }) => {
  const team = await scene.tenant();
  const labels = { [OUTPUT_MARK]: 'db' };
  const annotations = { [STACK_MARK]: `${team.name}/producer` };
  await team.put([
    { ...SECRET, metadata: { name: 'by-hand' }, type: OUTPUT_SECRET_TYPE },
    { ...SECRET, metadata: { name: 'opaque', labels } },
    { ...SECRET, metadata: { name: 'orphan', labels, annotations }, type: OUTPUT_SECRET_TYPE },
  ]);
  await team.gone('Secret/orphan');
  await scene.settled();
  expect((await team.list('Secret')).map(({ metadata }) => metadata.name)).toEqual(['by-hand', 'opaque']);
});

test('a secretRef to a Secret of another type is unavailable', async ({ scene }) => {
  const [team, shop] = await scene.tenants('team', 'shop');
  await team.secret('private', { password: 'x' });
  const spec = { secretRef: { name: 'private', keys: ['password'] }, exportTo: { namespaces: [shop.name] } };
  await team.put({ apiVersion: API_VERSION, kind: 'Output', metadata: { name: 'db' }, spec });
  for (const tenant of [team, shop]) {
    await tenant.stack('importer', importer(team.name));
    await tenant.reason('importer', 'ImportUnavailable', OUTPUT_SECRET_TYPE);
  }
});

test("in the Output's own namespace, an importer needs the right to get the Secret", async ({ scene }) => {
  const team = await scene.tenant();
  await team.secret('source', { password: 'x' });
  await team.put({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'weak' } });
  await team.stack('producer', producer());
  await team.stack('importer', { serviceAccountName: 'weak', imports: [{ name: 'db' }] });
  await team.reason('importer', 'Forbidden', 'get secrets');
  await team.grant(
    [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }],
    `system:serviceaccount:${team.name}:weak`,
  );
  await team.ready('importer');
});

test("a weaker account cannot export the last secret values of a Stack's former account", async ({ scene }) => {
  const [team, shop] = await scene.tenants('team', 'shop');
  await team.secret('source', { password: 'x' });
  await team.put({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'weak' } });
  await team.stack('producer', producer());
  await team.ready('producer');
  await shop.stack('importer', importer(team.name));

  await team.stack('producer', { ...producer(shop.name), serviceAccountName: 'weak' });
  await team.reason('producer', 'Forbidden');
  expect((await team.get('Output/db')).spec.exportTo).toBeUndefined();
  await team.stack('producer', { ...producer(shop.name), suspend: true });
  await shop.ready('importer');
});

test('an Output that passes to another Stack does not bring its secret values along', async ({ scene }) => {
  const team = await scene.tenant();
  await team.secret('source', { password: 'x' });
  await team.stack('producer', producer());
  await team.stack('user', { imports: [{ name: 'db' }] });
  await team.ready('user');
  const old = await secretOf(team);
  await team.stack('heir', { outputs: [{ name: 'db', values: { v: 1 }, exportTo: { namespaces: ['*'] } }] });
  await team.delete('Stack/producer');
  await team.ready('heir');
  expect((await team.get('Output/db')).spec.secretRef).toBeUndefined();
  await team.gone(old);
});
