import { expect, test } from '../support/harness.ts';
import { fileOf, stackManifest } from '../support/manifests.ts';
import { applies, appliesDeployment, configMap, inventoryOf, markOf, namespace, pin } from '../support/members.ts';

/** Plans the spec for the Stack `app`, then sets it, and waits for the controller to say what the plan said. */
async function planThenApply(scene, team, spec) {
  const input = fileOf(stackManifest('app', spec));
  const { stdout, stderr } = await scene.cli(['plan', '-f', '-', '-n', team.name, '-o', 'json'], { input });
  expect(stderr).toBe('');
  const [{ reason = 'Resolved', message = '', changes = [] } = {}] = JSON.parse(stdout).stacks;
  await team.stack('app', spec);
  const stack = await team.reason('app', reason, message);
  return { reason, message, changes, stack, actions: changes.map(({ action, kind }) => `${action} ${kind}`).sort() };
}

const frozen = (v) => ({ ...configMap('env', { v }), immutable: true });

test('plan and the controller agree that recreate does not delete what is being adopted', async ({ scene }) => {
  const team = await scene.tenant();
  await team.put(frozen('1'));
  const resources = [applies(frozen('2'), { adopt: true, recreate: true })];
  expect((await planThenApply(scene, team, { resources })).message).toContain('adopt the object with the values');
});

test('plan and the controller agree that adoption sets the mark, even among create-only fields', async ({ scene }) => {
  const team = await scene.tenant();
  await team.put(configMap('env', {}, { annotations: { theirs: 'x' } }));
  const resources = [applies(configMap('env'), { adopt: true, createOnly: ['metadata.annotations'] })];
  expect((await planThenApply(scene, team, { resources })).actions).toEqual(['update ConfigMap']);
  expect(markOf(await team.get('ConfigMap/env'))).toBe(`${team.name}/app`);
});

test('plan and the controller agree that a terminating object is waited for', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { resources: [applies(configMap('env', { v: '1' }))] });
  await team.ready('app');
  await pin(team, 'ConfigMap/env');
  await team.delete('ConfigMap/env');
  const resources = [applies(configMap('env', { v: '2' }))];
  expect((await planThenApply(scene, team, { resources })).message).toContain('is terminating');
});

test('plan and the controller agree that a running Job is not replaced', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = (image) => {
    const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'run', image }] } };
    const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'migrate' }, spec: { template } };
    return { resources: [applies(job, { recreate: true })] };
  };
  await team.stack('app', spec('app:1'));
  await team.expect('Job/migrate');
  expect((await planThenApply(scene, team, spec('app:2'))).message).toContain('is still running');
});

test('plan and the controller agree that a CRD with members is not replaced', async ({ scene }) => {
  const team = await scene.tenant();
  await team.grantClusterWide();
  const { apiVersion, kind, crd } = scene.kind();
  const widget = applies({ apiVersion, kind, metadata: { name: 'one' } }, { dependsOn: ['crd'] });
  const spec = (scope) => ({
    resources: [applies({ ...crd, spec: { ...crd.spec, scope } }, { name: 'crd', recreate: true }), widget],
  });
  await team.stack('app', spec('Namespaced'));
  await team.ready('app');
  expect((await planThenApply(scene, team, spec('Cluster'))).message).toContain('recreate would delete');
});

test('plan and the controller agree on when a Namespace is kept, and when it is let go', async ({ scene }) => {
  const team = await scene.tenant();
  await team.grantClusterWide();
  const space = scene.named('space');
  const guest = applies(configMap('guest', {}, { namespace: space }), { deletionPolicy: 'Retain' });
  await team.stack('app', { resources: [applies(namespace(space))] });
  await team.ready('app');

  const kept = await planThenApply(scene, team, { resources: [guest] });
  expect([kept.actions, inventoryOf(kept.stack)]).toEqual([
    ['create ConfigMap'],
    ['ConfigMap/guest', `Namespace/${space}`],
  ]);
  const letGo = await planThenApply(scene, team, {});
  expect([letGo.actions, inventoryOf(letGo.stack)]).toEqual([['retain ConfigMap', 'retain Namespace'], []]);

  await planThenApply(scene, team, { resources: [applies(namespace(space))] });
  expect((await planThenApply(scene, team, {})).actions).toEqual(['retain Namespace']);
});

test('plan and the controller agree on a first object of a CRD that changes scope', async ({ scene }) => {
  const team = await scene.tenant();
  await team.grantClusterWide();
  const { apiVersion, kind, crd } = scene.kind();
  const scoped = (scope) => applies({ ...crd, spec: { ...crd.spec, scope } }, { name: 'crd', recreate: true });
  await team.stack('app', { resources: [scoped('Namespaced')] });
  await team.ready('app');
  const widget = applies({ apiVersion, kind, metadata: { name: 'one' } }, { dependsOn: ['crd'] });
  const { actions } = await planThenApply(scene, team, { resources: [scoped('Cluster'), widget] });
  expect(actions).toEqual([`create ${kind}`, 'replace CustomResourceDefinition']);
});

test('plan and the controller agree on a change that takes a merge patch', async ({ scene }) => {
  const team = await scene.tenant();
  const member = appliesDeployment('web', {}, { readyWhen: 'true' });
  await team.stack('app', { resources: [member] });
  await team.ready('app');
  member.apply.spec.strategy = { type: 'Recreate' };
  const { reason, changes } = await planThenApply(scene, team, { resources: [member] });
  expect([reason, ...changes.flatMap(({ action, fields }) => [action, ...fields.map(({ field }) => field)])]).toEqual([
    'Resolved',
    'update',
    'spec.strategy.rollingUpdate.maxSurge',
    'spec.strategy.rollingUpdate.maxUnavailable',
    'spec.strategy.type',
  ]);
});
