import { DEFAULT_SERVICE_ACCOUNT } from '@stackwire/api';
import { Client, Schemas } from '@stackwire/kube';
import { documentsOf } from '../../tools/cluster/objects.ts';
import { eventually, expect, test } from '../support/harness.ts';
import { fileOf, stackManifest } from '../support/manifests.ts';
import { appliesDeployment, appliesMap, readsMap } from '../support/members.ts';

const WITH_CONDITIONS = `
  type: object
  properties:
    spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
    status:
      type: object
      properties:
        phase: {type: string}
        conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}`;

test('a custom resource waits for its first status, and then for its conditions', async ({ scene }) => {
  const [team, { apiVersion, kind, qualified }] = await Promise.all([
    scene.tenant(),
    scene.install(scene.kind({ schema: WITH_CONDITIONS })),
  ]);
  await team.stack('app', { resources: [{ name: 'w', apply: { apiVersion, kind, metadata: { name: 'w' } } }] });
  await team.reason('app', 'WaitingForReady', 'no status yet');

  const report = (...conditions: object[]) => team.setStatus(`${qualified}/w`, { conditions });
  await report({ type: 'Ready', status: 'True' }, { type: 'Synced', status: 'False', reason: 'Denied' });
  await team.reason('app', 'WaitingForReady', 'Synced=False (Denied)');
  await report({ type: 'Ready', status: 'True', observedGeneration: 1 });
  await team.ready('app');
  await team.patch(`${qualified}/w`, { spec: { size: 2 } });
  await team.reason('app', 'WaitingForReady', 'generation 2');
});

test('readyWhen replaces the default, and a missing field in it is not ready', async ({ scene }) => {
  const [team, { apiVersion, kind, qualified }] = await Promise.all([
    scene.tenant(),
    scene.install(scene.kind({ schema: WITH_CONDITIONS })),
  ]);
  await team.put({ apiVersion, kind, metadata: { name: 'w' } });
  await team.stack('app', {
    resources: [{ ...readsMap('w', { apiVersion, kind }), readyWhen: "self.status.phase == 'Up'" }],
  });
  await team.reason('app', 'WaitingForReady', 'self.status');

  await team.setStatus(`${qualified}/w`, { phase: 'Down' });
  await team.reason('app', 'WaitingForReady', "`self.status.phase == 'Up'`", `Widget ${team.name}/w`);
  await team.setStatus(`${qualified}/w`, { phase: 'Up', conditions: [{ type: 'Ready', status: 'False' }] });
  await team.ready('app');
});

test('a read need not be ready until its status is used', async ({ scene }) => {
  const team = await scene.tenant();
  await team.put({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'lb' },
    spec: { type: 'LoadBalancer', allocateLoadBalancerNodePorts: false, ports: [{ port: 80 }] },
  });
  const resources = [readsMap('lb', { kind: 'Service' })];
  await team.stack('named', { resources, outputs: [{ name: 'named', values: { v: '${lb.metadata.name}' } }] });
  await team.stack('addressed', {
    resources,
    outputs: [{ name: 'ip', values: { v: '${lb.status.loadBalancer.ingress[0].ip}' } }],
  });
  await team.ready('named');
  await team.reason('addressed', 'WaitingForReady', 'no load balancer address');

  await team.setStatus('Service/lb', { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } });
  await team.expect('Output/ip', { spec: { values: { v: '192.0.2.1' } } });
});

test('a condition that the CRD prints must be present', async ({ scene }) => {
  const widget = scene.kind({ schema: WITH_CONDITIONS });
  const jsonPath = ".status.conditions[?(@.type == 'Ready')].status";
  widget.crd.spec.versions[0].additionalPrinterColumns = [{ name: 'Ready', type: 'string', jsonPath }];
  const [team, { apiVersion, kind, qualified }] = await Promise.all([scene.tenant(), scene.install(widget)]);
  await team.stack('app', { resources: [{ name: 'w', apply: { apiVersion, kind, metadata: { name: 'w' } } }] });
  await team.reason('app', 'WaitingForReady', 'no status yet');

  const synced = { type: 'Synced', status: 'True' };
  await team.setStatus(`${qualified}/w`, { conditions: [synced] });
  await team.reason('app', 'WaitingForReady', 'no Ready condition yet');
  await team.setStatus(`${qualified}/w`, { conditions: [synced, { type: 'Ready', status: 'True' }] });
  await team.ready('app');
});

test("the CRD's default is not a first status, even to a user who may not read CRDs", async ({ scene }) => {
  const schema = `${WITH_CONDITIONS}\n      default: {phase: New}`;
  const [team, { apiVersion, kind, qualified }] = await Promise.all([
    scene.tenant(),
    scene.install(scene.kind({ schema })),
  ]);
  await team.stack('app', { resources: [{ name: 'w', apply: { apiVersion, kind, metadata: { name: 'w' } } }] });
  await team.reason('app', 'WaitingForReady', 'no status yet');

  const { admin } = scene.cluster;
  const token = await scene.cluster.tokenOf(team.name, DEFAULT_SERVICE_ACCOUNT);
  const credentials = { headers: ['authorization', `Bearer ${token}`], tls: { ca: scene.cluster.tls.cert } };
  const client = new Client({ ...admin.client.endpoint, credentials: async () => credentials });
  // The API server publishes a new kind's schema a moment after it serves the kind.
  await eventually(async () => {
    const seen = await new Schemas(client).of(await admin.resource(qualified));
    expect(seen).toMatchObject({ schema: { properties: { status: { default: { phase: 'New' } } } } });
    expect(seen.schema.crd).toEqual({ printedConditions: [] });
  });
  await client.close();

  await team.setStatus(`${qualified}/w`, { phase: 'Up' });
  await team.ready('app');
});

test('isReady is true or unknown for an object that is yet to be written, and refuses other values', async ({
  scene,
}) => {
  const render = (data: object) => {
    const resources = [appliesDeployment('web'), appliesMap('env'), appliesMap('seen', data)];
    return scene.cli(['render', '-f', '-'], { input: fileOf(stackManifest('shop/app', { resources })) });
  };
  const { stdout } = await render({ env: '${isReady(env)}', web: '${isReady(web)}' });
  const { data } = documentsOf(stdout).find(({ metadata }) => metadata.name === 'seen');
  expect(data).toEqual({ env: 'true', web: expect.stringContaining('known after') });

  const refused = await render({ web: '${isReady(web.spec)}' });
  expect(refused.stderr).toContain('isReady() takes self, a member or an item of a list');
});
