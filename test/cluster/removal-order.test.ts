import { FORCE_DELETE } from '@stackwire/api';
import { conditionOf, expect, podsOf, steerPods, test, workloadTest } from '../support/harness.ts';
import { applies, appliesDeployment, appliesMap, configMap, isAlive, isTerminating, pin } from '../support/members.ts';

const mounting = (name, image = 'app:1') => appliesDeployment('web', { image, envFrom: [{ configMapRef: { name } }] });
const account = applies({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'robot' } });

/** Ends a Stack whose Pod names its ConfigMap in plain text, and does not stop until it is told to. */
async function whilePodStops(scene, end) {
  const team = await scene.tenant();
  await team.stack('app', { resources: [account, appliesMap('env'), mounting('env', 'app:stops-slowly')] });
  await team.ready('app');
  const [pod] = await podsOf(team, 'app=web');
  await end(team);
  await team.expect(`Pod/${pod.metadata.name}`, isTerminating);
  await team.reason('app', 'Deleting', `Deployment ${team.name}/web and its Pods`);
  for (const ref of ['ConfigMap/env', 'ServiceAccount/robot']) expect(await isAlive(team, ref)).toBe(true);
  return team;
}

workloadTest('pruning keeps what a Pod uses until the Pod has stopped', async ({ scene }) => {
  const team = await whilePodStops(scene, (tenant) => tenant.stack('app', {}));
  await steerPods(team, 'app=web');
  await team.gone('ServiceAccount/robot');
  expect(await team.find('ConfigMap/env')).toBeNull();
});

workloadTest('teardown waits for a Pod that does not stop, until force-delete', async ({ scene }) => {
  const team = await whilePodStops(scene, (tenant) => tenant.delete('Stack/app'));
  await team.patch('Stack/app', { metadata: { annotations: { [FORCE_DELETE]: 'true' } } });
  await team.gone('Stack/app');
  expect(await team.find('ConfigMap/env')).toBeNull();
  await steerPods(team, 'app=web');
  await team.gone('Deployment/web');
});

for (const [how, reference] of [
  ['through its member', () => '${env.metadata.name}'],
  ['in plain text', (name) => name],
] as const) {
  workloadTest(`a renamed ConfigMap stays until the workload that names it ${how} is ready`, async ({ scene }) => {
    const team = await scene.tenant();
    const spec = (name, image) => ({
      resources: [applies(configMap(name), { name: 'env' }), mounting(reference(name), image)],
    });
    await team.stack('app', spec('env-1', 'app:1'));
    await team.ready('app');
    await team.stack('app', spec('env-2', 'app:never-ready'));
    const held = conditionOf(await team.reason('app', 'WaitingForReady'), 'PruneHeld');
    expect(held).toMatchObject({
      reason: 'WaitingForWrites',
      message: expect.stringMatching(/env-1 .*"web" is ready/),
    });
    expect(await isAlive(team, 'ConfigMap/env-1')).toBe(true);

    await team.stack('app', spec('env-2', 'app:2'));
    expect(conditionOf(await team.ready('app'), 'PruneHeld')).toBeUndefined();
    expect(await team.find('ConfigMap/env-1')).toBeNull();
  });
}

for (const deletionPolicy of ['Delete', 'Retain']) {
  test(`an operator outlives the instances of a CRD with the policy ${deletionPolicy}`, async ({ scene }) => {
    const team = await scene.tenant();
    await team.grantClusterWide();
    const { apiVersion, kind, qualified, crd } = scene.kind();
    const operator = appliesDeployment('operator', {}, { readyWhen: true, dependsOn: ['settings'] });
    const instance = applies({ apiVersion, kind, metadata: { name: 'one' } });
    await team.stack('app', {
      resources: [applies(crd, { name: 'crd', deletionPolicy }), appliesMap('settings'), operator, instance],
    });
    await team.ready('app');
    const release = await pin(team, `${qualified}/one`);
    await team.delete('Stack/app');
    await team.reason('app', 'Deleting', `${kind} ${team.name}/one`);
    await team.patch('Stack/app', { metadata: { annotations: { again: 'yes' } } });
    await scene.settled();
    for (const ref of ['Deployment/operator', 'ConfigMap/settings']) expect(await isAlive(team, ref)).toBe(true);
    await release();
    await team.gone('Stack/app');
    expect(await team.find('Deployment/operator')).toBeNull();
  });
}
