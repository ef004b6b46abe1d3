import { expect, podsOf, steerPods, workloadTest } from '../support/harness.ts';
import { applies, appliesClaim, appliesDeployment, appliesMap, isTerminating, readsMap } from '../support/members.ts';

function workload(kind: string, image: string, spec: object = {}, pod: object = {}) {
  const labels = { app: 'main' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'app', image }], ...pod } };
  const metadata = { name: 'main' };
  if (kind === 'Job') return applies({ apiVersion: 'batch/v1', kind, metadata, spec: { template, ...spec } });
  return applies({
    apiVersion: 'apps/v1',
    kind,
    metadata,
    spec: { selector: { matchLabels: labels }, template, ...spec },
  });
}

const job = (image: string, spec: object = {}) => workload('Job', image, spec, { restartPolicy: 'Never' });
const after = appliesMap('after', {}, { dependsOn: ['main'] });

workloadTest('a roll-out is not ready until the old Pod has been replaced', async ({ scene }) => {
  const team = await scene.tenant();
  const deploy = (image: string) =>
    team.stack('app', {
      resources: [appliesDeployment('web', { image })],
      outputs: [
        { name: 'web', dependsOn: ['web'], values: { image: '${web.spec.template.spec.containers[0].image}' } },
      ],
    });
  await deploy('app:1');
  await team.ready('app');

  await deploy('app:never-ready');
  await team.expect('Deployment/web', { status: { replicas: 2, updatedReplicas: 1, availableReplicas: 1 } });
  await scene.settled();
  await team.reason('app', 'WaitingForReady', 'rolling out');
  expect((await team.get('Output/web')).spec.values.image).toBe('app:1');

  await steerPods(team, 'app=web');
  await team.expect('Output/web', { spec: { values: { image: 'app:never-ready' } } });
  expect((await team.get('Deployment/web')).status).toMatchObject({ replicas: 1, updatedReplicas: 1 });
});

workloadTest('a roll-out past its deadline is MemberFailed, until a good image follows', async ({ scene }) => {
  const team = await scene.tenant();
  const deploy = (image: string, progressDeadlineSeconds: number) =>
    team.stack('app', { resources: [workload('Deployment', image, { progressDeadlineSeconds }), after] });
  await deploy('app:never-starts', 1);
  await team.reason('app', 'MemberFailed', 'resource "main"', 'progress deadline');
  expect(await team.find('ConfigMap/after')).toBeNull();

  await deploy('app:2', 600);
  await team.ready('app');
});

workloadTest('a paused Deployment with a change to roll out says that it is paused', async ({ scene }) => {
  const team = await scene.tenant();
  const deploy = (image: string, paused: boolean) =>
    team.stack('app', { resources: [workload('Deployment', image, { paused })] });
  await deploy('app:1', false);
  await team.ready('app');
  await deploy('app:2', true);
  await team.reason('app', 'WaitingForReady', 'is paused', 'updatedReplicas is 0 of 1');
  await deploy('app:2', false);
  await team.ready('app');
});

workloadTest('a StatefulSet is not ready within its minReadySeconds', async ({ scene }) => {
  const team = await scene.tenant();
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: appliesClaim('data').apply.spec }];
  const deploy = (minReadySeconds: number) =>
    team.stack('app', {
      resources: [workload('StatefulSet', 'db:1', { minReadySeconds, volumeClaimTemplates }), after],
    });
  await deploy(3600);
  await team.reason('app', 'WaitingForReady', 'availableReplicas is 0 of 1');
  expect(await team.find('ConfigMap/after')).toBeNull();
  await deploy(1);
  await team.ready('app');
});

workloadTest('a DaemonSet is ready when the Pod on each Node is', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { resources: [workload('DaemonSet', 'agent:never-ready')] });
  await team.reason('app', 'WaitingForReady', 'numberReady is 0 of 1');
  await steerPods(team, 'app=main');
  await team.ready('app');
});

workloadTest('a Job holds what depends on it while it runs, and fails with its Pod', async ({ scene }) => {
  const [good, bad] = await scene.tenants('good', 'bad');
  for (const team of [good, bad]) {
    await team.stack('app', { resources: [job('job:keeps-running', { backoffLimit: 0 }), after] });
    await team.expect('Job/main', { status: { ready: 1 } });
    await team.reason('app', 'WaitingForReady', 'has not completed');
  }
  await steerPods(good, 'app=main');
  await steerPods(bad, 'app=main', 'fails');
  await good.ready('app');
  await bad.reason('app', 'MemberFailed', 'BackoffLimitExceeded');
  expect(await bad.find('ConfigMap/after')).toBeNull();
});

workloadTest('a Job that its manifest suspends holds only what depends on it', async ({ scene }) => {
  const team = await scene.tenant();
  const outputs = [{ name: 'facts', values: { a: 1 } }];
  const suspended = job('job:1', { suspend: true });
  const several = { ...job('job:1', { suspend: true }), name: 'several', forEach: ['a', 'b'] };
  several.apply.metadata.name = '${each.value}';
  await team.stack('app', { resources: [suspended, several], outputs });
  await team.ready('app');
  await team.get('Output/facts');

  await team.stack('app', { resources: [suspended, after] });
  await team.reason('app', 'WaitingForReady', 'is suspended');
  expect(await team.find('ConfigMap/after')).toBeNull();

  await team.stack('app', { resources: [job('job:1', { suspend: false }), after] });
  await team.ready('app');
});

workloadTest('a Job that someone else suspends holds the Stack', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { resources: [job('job:keeps-running')] });
  await team.reason('app', 'WaitingForReady', 'has not completed');
  await team.patch('Job/main', { spec: { suspend: true } });
  await team.reason('app', 'WaitingForReady', 'is suspended');
});

workloadTest('isReady judges self, a member and the items of a list, and does not wait', async ({ scene }) => {
  const team = await scene.tenant();
  const readyWhen = 'isReady(self) && self.spec.replicas == 1';
  const values = {
    member: '${isReady(web)}',
    items: '${all.filter(d, isReady(d)).map(d, d.metadata.name)}',
    absent: '${isReady(none)}',
  };
  await team.stack('app', {
    resources: [
      appliesDeployment('web', { image: 'app:never-ready' }, { readyWhen }),
      appliesDeployment('api'),
      { name: 'all', list: { apiVersion: 'apps/v1', kind: 'Deployment' } },
      readsMap('none', { optional: true }),
    ],
    outputs: [{ name: 'seen', dependsOn: [], values }],
  });
  await team.expect('Output/seen', { spec: { values: { member: false, items: ['api'], absent: false } } });
  await team.reason('app', 'WaitingForReady', readyWhen);

  await steerPods(team, 'app=web');
  await team.expect('Output/seen', { spec: { values: { member: true, items: ['api', 'web'] } } });
  await team.ready('app');
});

workloadTest('a claim that waits for its first Pod binds, since naming it does not wait', async ({ scene }) => {
  const team = await scene.tenant();
  const claim = appliesClaim('data');
  claim.apply.spec.storageClassName = 'on-first-use';
  await team.stack('app', { resources: [claim] });
  await team.reason('app', 'WaitingForReady', 'is not bound');

  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: '${data.metadata.name}' } }];
  await team.stack('app', { resources: [claim, workload('Deployment', 'app:1', {}, { volumes })] });
  await team.ready('app');
});

workloadTest('a Pod that stops slowly keeps its claim, and the volume goes after both', async ({ scene }) => {
  const team = await scene.tenant();
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  const resources = [appliesClaim('data'), workload('Deployment', 'app:stops-slowly', {}, { volumes })];
  await team.stack('app', { resources });
  await team.ready('app');
  const { volumeName } = (await team.get('PersistentVolumeClaim/data')).spec;
  const [pod] = await podsOf(team, 'app=main');

  await team.delete('Stack/app');
  await team.expect(
    `Pod/${pod.metadata.name}`,
    (live) => isTerminating(live) && !live.status.containerStatuses[0].ready,
  );
  expect(await team.find('PersistentVolumeClaim/data')).not.toBeNull();

  await steerPods(team, 'app=main');
  await team.gone('Stack/app');
  await scene.objects.gone(`PersistentVolume/${volumeName}`);
});
