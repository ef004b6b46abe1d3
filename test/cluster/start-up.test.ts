import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { API_VERSION, keyOf } from '@stackwire/api';
import { OUTPUTS } from '@stackwire/api/kubernetes';
import { Client, loadEndpoint, Store } from '@stackwire/kube';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { eventually, expect, isolatedTest } from '../support/harness.ts';
import { appliesMap } from '../support/members.ts';

const output = (name, values = {}) => ({
  apiVersion: OUTPUTS.apiVersion,
  kind: 'Output',
  metadata: { name },
  spec: { values },
});

isolatedTest.for([
  { code: 404, advice: 'stackwire install' },
  { code: 403, advice: 'ClusterRole' },
])(
  'a start that meets a $code says once what is lacking, is not ready, and goes on when that comes',
  async ({ code, advice }, { scene }) => {
    const proxy = await scene.startProxy();
    const listsStacks = ({ path }) => path.includes('/stacks?');
    const supply = proxy.intercept((request) => (listsStacks(request) ? code : undefined));
    const starting = scene.startController({ server: proxy.url });
    await eventually(() => expect(proxy.requests.filter(listsStacks).length).toBeGreaterThan(2));
    const [controller] = scene.controllers;
    expect(controller.log().trim().split('\n')).toEqual([expect.stringContaining(advice)]);
    expect((await fetch(`${controller.url}/readyz`)).status).toBe(503);
    supply();
    await starting;
  },
);

isolatedTest('a kind that never answers does not hold up a start', async ({ scene }) => {
  const [proxy, team] = await Promise.all([scene.startProxy(), scene.tenant()]);
  await team.stack('stuck', `resources: [{name: x, list: {apiVersion: v1, kind: Service}}]`);
  await team.stack('sound', `outputs: [{name: sound, values: {a: 1}}]`);
  const answer = Promise.withResolvers();
  proxy.intercept(({ path }) => (path.startsWith('/api/v1/services') ? answer.promise : undefined));
  const controller = await scene.startController({ server: proxy.url });
  await team.ready('sound');
  expect(controller.log()).not.toContain('a watch failed');
  answer.resolve();
  await team.ready('stuck');
});

isolatedTest('a reply that comes after a new list does not bring back what that list lacks', async ({ scene }) => {
  const team = await scene.tenant();
  const written = await team.put(output('brief'));
  await team.delete('Output/brief');
  const client = new Client(await loadEndpoint({ kubeconfig: scene.cluster.kubeconfig }));
  const store = new Store(client, { resource: OUTPUTS, namespace: team.name }, { onChange() {}, onError() {} });
  const stop = new AbortController();
  await store.write(keyOf(written), () => store.start(stop.signal).then(() => written));
  stop.abort();
  await client.close();
  expect([...store.values()]).toEqual([]);
});

isolatedTest('a resync period too long for a timer does not become a busy loop', async ({ scene }) => {
  const controller = await scene.startController({ args: ['--resync-seconds=99999999'] });
  const team = await scene.tenant();
  await team.stack('facts', `outputs: [{name: facts, values: {a: 1}}]`);
  await team.ready('facts');
  await scene.settled();
  expect(controller.log()).not.toContain('TimeoutOverflowWarning');
});

isolatedTest("the controller itself refuses a Stack that runs as the controller's account", async ({ scene }) => {
  const team = await scene.tenant();
  await team.grantClusterWide();
  const kubeconfig = join(temporaryFolder(), 'kubeconfig');
  writeFileSync(kubeconfig, scene.cluster.kubeconfigText(await scene.cluster.tokenOf(team.name, 'stackwire')));
  await scene.startController({ args: [`--kubeconfig=${kubeconfig}`] });
  await team.stack('borrower', { resources: [appliesMap('loot')] });
  await team.reason('borrower', 'InvalidSpec', "controller's own account");
  expect(await team.find('ConfigMap/loot')).toBeNull();
});

isolatedTest('a new Output costs each Catalog one write, and a new value none', async ({ scene }) => {
  const proxy = await scene.startProxy();
  await scene.startController({ server: proxy.url });
  const [a, b] = await scene.tenants('a', 'b');
  const output = (name, v) => ({
    apiVersion: API_VERSION,
    kind: 'Output',
    metadata: { name },
    spec: { values: { v }, exportTo: { namespaces: [b.name] } },
  });
  await a.put(output('old', 1));
  await b.put(['one', 'two'].map((name) => ({ apiVersion: API_VERSION, kind: 'Catalog', metadata: { name } })));
  const writesFor = async (written) => {
    await scene.settled();
    const before = proxy.requests.length;
    await a.put(written);
    await a.expect(`Output/${written.metadata.name}`, { status: { revisions: [{ values: written.spec.values }] } });
    await scene.settled();
    return proxy.requests.slice(before).filter(({ write, path }) => write && path.includes('/catalogs/')).length;
  };
  expect([await writesFor(output('new', 1)), await writesFor(output('old', 2))]).toEqual([2, 0]);
});
