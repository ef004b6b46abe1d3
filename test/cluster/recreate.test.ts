import { expect, test } from '../support/harness.ts';
import { applies, appliesMap, configMap, inventoryOf, isAlive, isTerminating, pin } from '../support/members.ts';

const frozen = (data, fields = {}) => ({
  resources: [applies({ ...configMap('env', data), immutable: true }, fields)],
});
const secret = (body, fields = {}) => ({
  resources: [applies({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, ...body }, fields)],
});

/** Sets the Stack's spec, and gives the object once the Stack is Ready. */
async function after(team, spec, ref) {
  await team.stack('app', spec);
  await team.ready('app');
  return team.get(ref);
}

test('a create-only field is set at creation, and then neither put back, changed nor removed', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = (data) => ({ resources: [appliesMap('env', data, { createOnly: ['data.seed', 'data["a.b"]'] })] });
  await after(team, spec({ seed: '1', 'a.b': '1', v: '1' }), 'ConfigMap/env');
  await team.patch('ConfigMap/env', { data: { seed: 'theirs' } });
  const updated = await after(team, spec({ seed: '2', 'a.b': '2', v: '2' }), 'ConfigMap/env');
  expect(updated.data).toEqual({ seed: 'theirs', 'a.b': '1', v: '2' });
  await team.patch('ConfigMap/env', { data: { seed: null } });
  expect((await after(team, spec({ seed: '2', 'a.b': '2' }), 'ConfigMap/env')).data).toEqual({ 'a.b': '1' });

  await team.delete('ConfigMap/env');
  await team.expect('ConfigMap/env', { data: { seed: '2', 'a.b': '2' } });
});

test('a field that becomes create-only keeps its value, also in a list item and in stringData', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = (v, late) => {
    const containers = [{ name: 'app', image: `app:${v}`, workingDir: `/${v}` }];
    const pods = {
      apiVersion: 'v1',
      kind: 'PodTemplate',
      metadata: { name: 'web' },
      template: { spec: { containers } },
    };
    const login = secret({ stringData: { first: v } }, late && { createOnly: ['stringData.first'] });
    return {
      resources: [
        applies(pods, late && { createOnly: ['template.spec.containers[name=app].image'] }),
        ...login.resources,
      ],
    };
  };
  await after(team, spec('1', undefined), 'PodTemplate/web');
  const { template } = await after(team, spec('2', true), 'PodTemplate/web');
  expect(template.spec.containers).toMatchObject([{ image: 'app:1', workingDir: '/2' }]);
  expect((await team.get('Secret/login')).data).toEqual({ first: btoa('1') });
});

test('an immutable change is Rejected without recreate, and an invalid one deletes nothing with it', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const { uid } = (await after(team, frozen({ v: '1' }), 'ConfigMap/env')).metadata;
  await team.stack('app', frozen({ v: '2' }));
  await team.reason('app', 'Rejected', 'recreate: true');
  await team.stack('app', frozen({ 'not a key': '2' }, { recreate: true }));
  await team.reason('app', 'Rejected', 'not a key');
  expect((await team.get('ConfigMap/env')).metadata.uid).toBe(uid);

  const release = await pin(team, 'ConfigMap/env');
  await team.stack('app', frozen({ v: '2' }, { recreate: true }));
  await team.reason('app', 'WaitingForReady', 'terminating');
  await release();
  await team.expect('ConfigMap/env', { data: { v: '2' } });
});

test('recreate deletes nothing that is retained, or that is not ours yet', async ({ scene }) => {
  const team = await scene.tenant();
  const { uid } = (await team.put(frozen({ v: '1' }).resources[0].apply)).metadata;
  await team.stack('app', frozen({ v: '2' }, { adopt: true, recreate: true }));
  await team.reason('app', 'Rejected', 'adopt the object with the values that it has');
  await after(team, frozen({ v: '1' }, { adopt: true }), 'ConfigMap/env');
  await team.stack('app', { ...frozen({ v: '2' }, { recreate: true }), deletionPolicy: 'Retain' });
  await team.reason('app', 'InvalidSpec', 'Retain');
  expect((await team.get('ConfigMap/env')).metadata.uid).toBe(uid);
});

test('generate fills absent keys once, and keeps what is there through edits and recreate', async ({ scene }) => {
  const team = await scene.tenant();
  await team.secret('login', { token: 'brought along' });
  const fields = { adopt: true, recreate: true, generate: { password: { length: 20 }, token: {} } };
  const first = await after(team, secret({ stringData: { user: 'a' } }, fields), 'Secret/login');
  expect(atob(first.data.password)).toMatch(/^[A-Za-z0-9]{20}$/);
  expect(atob(first.data.token)).toBe('brought along');

  const second = await after(
    team,
    secret({ type: 'example.com/login', stringData: { user: 'b' } }, fields),
    'Secret/login',
  );
  expect(second.metadata.uid).not.toBe(first.metadata.uid);
  expect(second.data).toEqual({ ...first.data, user: btoa('b') });
  expect(await team.list('Secret')).toHaveLength(1);
  expect(inventoryOf(await team.get('Stack/app'))).toEqual(['Secret/login']);

  await team.patch('Secret/login', { data: { password: btoa('rotated'), token: null } });
  const refilled = await team.expect('Secret/login', ({ data }) => data.token !== undefined);
  expect([atob(refilled.data.password), atob(refilled.data.token).length]).toEqual(['rotated', 32]);
  await scene.assertNoLeak(atob(first.data.password));
});

test('a key that is removed from stringData goes away', async ({ scene }) => {
  const team = await scene.tenant();
  await after(team, secret({ stringData: { a: '1', b: '2' } }), 'Secret/login');
  expect((await after(team, secret({ stringData: { a: '1' } }), 'Secret/login')).data).toEqual({ a: btoa('1') });
});

test('recreate deletes nothing while an optional import is lost, until the spec changes', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = (fallback) => ({
    imports: [{ name: 'facts', optional: true }],
    ...frozen({ v: `\${facts.?v.orValue('${fallback}')}` }, { recreate: true }),
  });
  await team.stack('source', { outputs: [{ name: 'facts', values: { v: 'imported' } }] });
  await team.ready('source');
  const { uid } = (await after(team, spec('first'), 'ConfigMap/env')).metadata;
  await team.delete('Stack/source');
  await team.reason('app', 'ImportUnavailable', '"facts"', 'recreate');
  expect((await team.get('ConfigMap/env')).metadata.uid).toBe(uid);
  expect((await after(team, spec('second'), 'ConfigMap/env')).data).toEqual({ v: 'second' });
});

test('recreate spares a claim that someone expanded, until the manifest itself makes a change that needs it', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const storageClassName = scene.named('roomy');
  await scene.objects.put({
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: { name: storageClassName },
    provisioner: 'example.com/none',
    allowVolumeExpansion: true,
  });
  const size = (storage) => ({ resources: { requests: { storage } } });
  const claim = (storage, mode = 'ReadWriteOnce') => {
    const spec = { storageClassName, accessModes: [mode], ...size(storage) };
    const manifest = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'disk' }, spec };
    return { resources: [applies(manifest, { recreate: true })] };
  };
  const ref = 'PersistentVolumeClaim/disk';
  await team.stack('app', claim('1Gi'));
  await team.expect(ref);
  await team.patch(ref, { spec: { volumeName: scene.named('volume') } });
  await team.setStatus(ref, { phase: 'Bound', capacity: { storage: '1Gi' } });
  await team.ready('app');

  await team.patch(ref, { spec: size('3Gi') });
  await team.reason('app', 'Rejected', 'storage', 'someone else');
  await team.setStatus(ref, { capacity: { storage: '3Gi' } });
  await team.stack('app', claim('2Gi'));
  await team.reason('app', 'Rejected', 'storage', 'someone else');
  expect(await isAlive(team, ref)).toBe(true);

  await team.stack('app', claim('2Gi', 'ReadWriteMany'));
  await team.expect(ref, isTerminating);
});
