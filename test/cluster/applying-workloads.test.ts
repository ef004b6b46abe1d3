import { expect, podsOf, steerPods, workloadTest } from '../support/harness.ts';
import { applies, appliesClaim, appliesDeployment, appliesMap, isTerminating } from '../support/members.ts';

function job(image, spec = {}) {
  const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'migrate', image }] } };
  return applies(
    { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'migrate' }, spec: { template, ...spec } },
    { recreate: true },
  );
}

workloadTest("recreate keeps a StatefulSet's Pods, unless its selector changes", async ({ scene }) => {
  const team = await scene.tenant();
  const db = async (app, podManagementPolicy) => {
    const { spec } = appliesDeployment(app).apply;
    const manifest = { apiVersion: 'apps/v1', kind: 'StatefulSet', metadata: { name: 'db' } };
    await team.stack('app', {
      resources: [applies({ ...manifest, spec: { ...spec, podManagementPolicy } }, { recreate: true })],
    });
    await team.ready('app');
    return (await team.get('Pod/db-0')).metadata;
  };
  const first = await db('db', 'OrderedReady');
  const second = await db('db', 'Parallel');
  expect(second.uid).toBe(first.uid);
  expect(second.ownerReferences[0].uid).not.toBe(first.ownerReferences[0].uid);
  expect((await db('other', 'Parallel')).uid).not.toBe(first.uid);
});

workloadTest('recreate says that a Pod mounts the claim that it waits for', async ({ scene }) => {
  const team = await scene.tenant();
  const claim = { ...appliesClaim('disk'), recreate: true };
  await team.stack('app', { resources: [claim] });
  await team.ready('app');
  const { apply: web } = appliesDeployment('web');
  web.spec.template.spec.volumes = [{ name: 'disk', persistentVolumeClaim: { claimName: 'disk' } }];
  await team.put(web);
  await team.expect('Deployment/web', { status: { readyReplicas: 1 } });

  claim.apply.spec.accessModes = ['ReadWriteMany'];
  await team.stack('app', { resources: [claim] });
  await team.reason('app', 'WaitingForReady', 'kubernetes.io/pvc-protection', 'delete that Pod');
  await team.delete('Deployment/web');
  await team.expect('PersistentVolumeClaim/disk', (live) => !isTerminating(live));
});

workloadTest('recreate says how to get past a Job whose Pod never starts', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { resources: [job('job:never-starts')] });
  await podsOf(team, 'job-name=migrate');
  await team.stack('app', { resources: [job('job:2')] });
  await team.reason('app', 'WaitingForReady', 'delete the Job');
  await team.delete('Job/migrate');
  await team.ready('app');
});

workloadTest("a Job's UID and status outlive its TTL", async ({ scene }) => {
  const team = await scene.tenant();
  const seen = { uid: '${migrate.metadata.uid}', status: '${json.encode(migrate.status)}', v: '${params.v}' };
  const resources = [job('job:1', { ttlSecondsAfterFinished: 1 }), appliesMap('seen', seen)];
  await team.stack('app', { params: { v: '1' }, resources });
  const { data } = await team.expect('ConfigMap/seen');
  expect(JSON.parse(data.status)).toHaveProperty('completionTime');
  await team.gone('Job/migrate');
  await team.stack('app', { params: { v: '2' }, resources });
  await team.ready('app');
  expect((await team.get('ConfigMap/seen')).data).toEqual({ ...data, v: '2' });
  expect(await team.find('Job/migrate')).toBeNull();
});

workloadTest(
  'a Job that version 0.1.0 started with blank keys gets its TTL, and does not run again',
  async ({ scene }) => {
    const team = await scene.tenant();
    const member = job('job:keeps-running', { ttlSecondsAfterFinished: 600 });
    const { template } = member.apply.spec;
    template.spec.containers[0].resources = { limits: { cpu: null } };
    const metadata = { name: 'migrate', annotations: { 'stackwire.dev/stack': `${team.name}/app` } };
    const { uid } = (await team.put({ ...member.apply, metadata, spec: { template } }, 'stackwire')).metadata;
    await team.stack('app', { resources: [member] });
    await team.reason('app', 'WaitingForReady', 'has not completed');
    await steerPods(team, 'job-name=migrate');
    await team.ready('app');
    expect(await team.get('Job/migrate')).toMatchObject({ metadata: { uid }, spec: { ttlSecondsAfterFinished: 600 } });
  },
);
