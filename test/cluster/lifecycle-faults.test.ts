import { eventually, expect, isolatedTest } from '../support/harness.ts';
import {
  applies,
  appliesMap,
  configMap,
  copiesImport,
  inventoryOf,
  isAlive,
  namespace,
  pin,
} from '../support/members.ts';

const SECRET = { apiVersion: 'v1', kind: 'Secret' };

async function startBehindProxy(scene) {
  const proxy = await scene.startProxy();
  return { proxy, controller: await scene.startController({ server: proxy.url }), team: await scene.tenant() };
}

/** Kills the controller when it sends a matching write, which the API server then carries out. */
function crashAt({ proxy, controller }, matches) {
  return new Promise((crashed) => {
    const lift = proxy.intercept(async (request) => {
      if (!request.write || !matches(request)) return undefined;
      lift();
      await controller.kill();
      crashed(undefined);
      return 'lose-reply';
    });
  });
}

isolatedTest('a new Stack and a changed import cost their writes, and no read of a member', async ({ scene }) => {
  const { proxy, team } = await startBehindProxy(scene);
  const requestsOf = async (action) => {
    await scene.settled();
    proxy.requests.length = 0;
    await action();
    await scene.settled();
    const prefix = `/namespaces/${team.name}/`;
    const own = proxy.requests.filter(({ path }) => path.includes(prefix));
    return own.map(({ method, path }) => `${method} ${path.split(prefix)[1].split('?')[0]}`).sort();
  };
  const spec = (v) => ({ resources: [appliesMap('a'), appliesMap('b')], outputs: [{ name: 'facts', values: { v } }] });
  await team.stack('first', { resources: [appliesMap('warm')] });

  expect(await requestsOf(() => team.stack('app', spec('one')))).toEqual([
    'PATCH configmaps/a',
    'PATCH configmaps/b',
    'PATCH stacks/app',
    'PATCH stacks/app/status',
    'PATCH stacks/app/status',
    'POST outputs',
  ]);
  await team.stack('importer', copiesImport({ name: 'facts' }));
  // Just after the tenant's RBAC was made, answers are not yet trusted and members are read again.
  let edits = 0;
  await eventually(async () => {
    const requests = await requestsOf(() => team.stack('app', spec(`edit ${++edits}`)));
    expect(requests).toEqual(['PATCH configmaps/copy', 'PATCH stacks/app/status', 'PUT outputs/facts']);
  });
});

isolatedTest('an object that was created at the instant of a crash is not leaked', async ({ scene }) => {
  const stage = await startBehindProxy(scene);
  const { team, controller } = stage;
  const crashed = crashAt(stage, ({ path }) => path.includes(`${team.name}/configmaps/env`));
  await team.stack('app', { resources: [appliesMap('env')] });
  await crashed;
  await team.expect('ConfigMap/env');
  await team.delete('Stack/app');
  await controller.restart();
  await team.gone('Stack/app');
  expect(await team.find('ConfigMap/env')).toBeNull();
});

isolatedTest(
  'a created object stays in the inventory when the requests after its create are refused',
  async ({ scene }) => {
    const { proxy, team } = await startBehindProxy(scene);
    const isForMember = ({ path }) => path.includes(`${team.name}/configmaps/env`);
    proxy.intercept((request) => (isForMember(request) && !request.path.includes('fieldManager') ? 429 : undefined));
    await team.stack('app', { resources: [appliesMap('env', { a: '1' }, { createOnly: ['data.a'] })] });
    expect(inventoryOf(await team.reason('app', 'ApiError'))).toEqual(['ConfigMap/env']);
  },
);

isolatedTest('a refused create leaves no entry, even when the Stack is edited meanwhile', async ({ scene }) => {
  const { proxy } = await startBehindProxy(scene);
  const team = await scene.tenant('weak', []);
  const edited = Promise.withResolvers();
  const lift = proxy.intercept(async ({ path }) => {
    if (!path.includes(`${team.name}/configmaps/env`)) return undefined;
    lift();
    edited.resolve(await team.stack('app', {}));
    return undefined;
  });
  await team.stack('app', { resources: [appliesMap('env')] });
  await edited.promise;
  expect(inventoryOf(await team.ready('app'))).toEqual([]);
});

isolatedTest('generated values survive a crash in the middle of recreate', async ({ scene }) => {
  const stage = await startBehindProxy(scene);
  const { team, controller } = stage;
  const spec = (type) => ({
    resources: [
      applies({ ...SECRET, metadata: { name: 'login' }, type }, { recreate: true, generate: { password: {} } }),
    ],
  });
  await team.stack('app', spec('Opaque'));
  const { data } = await team.expect('Secret/login');
  const crashed = crashAt(stage, ({ method, path }) => method === 'DELETE' && path.endsWith('/secrets/login'));
  await team.stack('app', spec('example.com/login'));
  await crashed;
  await team.gone('Secret/login');
  await controller.restart();
  await team.ready('app');
  expect(await team.list('Secret')).toMatchObject([{ type: 'example.com/login', data }]);
});

isolatedTest('an Output that changes as it is being deleted costs no error', async ({ scene }) => {
  const { proxy, team } = await startBehindProxy(scene);
  await team.stack('app', { outputs: [{ name: 'facts', values: {} }] });
  await team.ready('app');
  const lift = proxy.intercept(async ({ method, path }) => {
    if (method !== 'DELETE' || !path.includes('/outputs/')) return undefined;
    lift();
    await team.patch('Output/facts', { metadata: { labels: { touched: 'yes' } } });
    return undefined;
  });
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect([await team.find('Output/facts'), await team.events('app')]).toEqual([null, []]);
});

isolatedTest(
  'a teardown that is still refused after the grace period lets go, and names the rest',
  async ({ scene }) => {
    await scene.startController({ args: ['--teardown-grace-seconds=2'] });
    const team = await scene.tenant('team', [
      { apiGroups: [''], resources: ['configmaps', 'secrets'], verbs: ['get', 'create', 'patch'] },
      { apiGroups: [''], resources: ['configmaps'], verbs: ['delete'] },
    ]);
    const guarded = applies({ ...SECRET, metadata: { name: 'guarded' } }, { dependsOn: ['base'] });
    await team.stack('app', { resources: [appliesMap('base'), guarded] });
    await team.ready('app');
    await team.delete('Stack/app');
    await team.gone('Stack/app');
    // The controller itself may delete any Secret.
    expect([await isAlive(team, 'Secret/guarded'), await isAlive(team, 'ConfigMap/base')]).toEqual([true, false]);
    expect(await team.events('app')).toContainEqual(
      expect.objectContaining({
        type: 'Warning',
        reason: 'Abandoned',
        message: expect.stringContaining(`Secret ${team.name}/guarded`),
      }),
    );
  },
);

isolatedTest('stale discovery is an ApiError, never absence, and deletes nothing', async ({ scene }) => {
  await scene.startController();
  const team = await scene.tenant();
  const group = `${scene.id}.example.com`;
  const type = { apiVersion: `${group}/v1`, kind: 'Widget' };
  const fallback = (name, when) => appliesMap(name, {}, { when });
  await team.stack('asks', { resources: [fallback('a', `!cluster.has('${type.apiVersion}', 'Widget')`)] });
  await team.stack('reads', {
    resources: [{ name: 'widget', read: { ...type, name: 'one', optional: true } }, fallback('b', 'widget == null')],
  });
  await Promise.all([team.ready('asks'), team.ready('reads')]);

  // Its Service does not exist, so the API server has no address to call.
  const service = { namespace: team.name, name: 'absent' };
  await scene.objects.put({
    apiVersion: 'apiregistration.k8s.io/v1',
    kind: 'APIService',
    metadata: { name: `v1.${group}` },
    spec: { group, version: 'v1', service, groupPriorityMinimum: 100, versionPriority: 1, insecureSkipTLSVerify: true },
  });
  for (const name of ['asks', 'reads']) await team.reason(name, 'ApiError', 'stale');
  expect(await team.list('ConfigMap')).toHaveLength(2);

  const entry = { ...type, namespace: team.name, name: 'one', member: 'widget', layer: 0 };
  await team.stack('prunes', {});
  await team.ready('prunes');
  await team.setStatus('Stack/prunes', { inventory: [entry] });
  expect(inventoryOf(await team.reason('prunes', 'ApiError', 'stale'))).toEqual(['Widget/one']);

  await scene.objects.delete(`APIService/v1.${group}`);
  for (const name of ['asks', 'reads', 'prunes']) await team.ready(name);
});

isolatedTest('an object that is replaced between the last look and the delete is spared', async ({ scene }) => {
  const { proxy, team } = await startBehindProxy(scene);
  await team.stack('app', { resources: [appliesMap('env')] });
  await team.ready('app');
  const lift = proxy.intercept(async ({ method, path }) => {
    if (method !== 'DELETE' || !path.includes(`${team.name}/configmaps/env`)) return undefined;
    lift();
    await team.delete('ConfigMap/env');
    await team.configMap('env', { v: 'theirs' });
    return undefined;
  });
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.get('ConfigMap/env')).data).toEqual({ v: 'theirs' });
});

isolatedTest('a passing API error abandons nothing, even once the account is gone', async ({ scene }) => {
  const { proxy, team } = await startBehindProxy(scene);
  await team.stack('app', { resources: [appliesMap('env')] });
  await team.ready('app');
  const lift = proxy.intercept(({ path }) => (path.includes(`${team.name}/configmaps/env`) ? 503 : undefined));
  await team.delete('ServiceAccount/stackwire');
  await team.delete('Stack/app');
  await team.reason('app', 'ApiError');
  lift();
  await team.gone('Stack/app');
  expect(await team.find('ConfigMap/env')).toBeNull();
});

isolatedTest(
  'a hurried teardown tries again to note what it retains in the Namespace of another Stack',
  async ({ scene }) => {
    const { proxy, team } = await startBehindProxy(scene);
    const [guest, space] = [await scene.tenant('guest'), scene.named('space')];
    await Promise.all([team.grantClusterWide(), guest.grantClusterWide()]);
    await team.stack('platform', { resources: [applies(namespace(space))] });
    await team.ready('platform');
    const disk = applies(configMap('disk', {}, { namespace: space }), { deletionPolicy: 'Retain' });
    await guest.stack('db', { resources: [disk] });
    await guest.ready('db');

    const refused = proxy.failOnce(({ write, body }) => write && body.includes('holdsRetained'), 409);
    await guest.delete('ServiceAccount/stackwire');
    await guest.reason('db', 'Forbidden');
    await guest.delete('Stack/db');
    await refused;
    await guest.gone('Stack/db');
    await team.delete('Stack/platform');
    await team.gone('Stack/platform');
    expect(await isAlive(scene.objects, `Namespace/${space}`)).toBe(true);
  },
);

isolatedTest(
  'importers and a pinned layer outlast the grace period, and importers outlast the account',
  async ({ scene }) => {
    await scene.startController({ args: ['--teardown-grace-seconds=1'] });
    const [team, lost] = await scene.tenants('team', 'lost');
    const refusing = await scene.tenant('refusing', [
      { apiGroups: [''], resources: ['configmaps'], verbs: ['get', 'create', 'patch'] },
    ]);
    for (const tenant of [team, lost]) {
      await tenant.stack('source', { resources: [appliesMap('env')], outputs: [{ name: 'facts', values: {} }] });
      await tenant.stack('importer', { imports: [{ name: 'facts' }] });
      await tenant.ready('importer');
    }
    await team.stack('layers', { resources: [appliesMap('base'), appliesMap('top', {}, { dependsOn: ['base'] })] });
    await refusing.stack('clock', { resources: [appliesMap('env')] });
    await Promise.all([team.ready('layers'), refusing.ready('clock')]);
    const release = await pin(team, 'ConfigMap/top');
    await lost.delete('ServiceAccount/stackwire');
    const waiting = [
      [team, 'source', 'OutputInUse'],
      [lost, 'source', 'OutputInUse'],
      [team, 'layers', 'Deleting'],
    ] as const;
    for (const [tenant, name] of waiting) await tenant.delete(`Stack/${name}`);

    // This one is deleted last and goes only by the grace period, which is then over for all.
    await refusing.delete('Stack/clock');
    await refusing.gone('Stack/clock');
    await scene.controller.restart();
    await scene.settled();
    for (const [tenant, name, reason] of waiting) await tenant.reason(name, reason);
    const kept = [isAlive(team, 'ConfigMap/env'), isAlive(lost, 'ConfigMap/env'), isAlive(team, 'ConfigMap/base')];
    expect(await Promise.all(kept)).toEqual([true, true, true]);
    await release();
    await team.gone('ConfigMap/base');
  },
);

isolatedTest(
  'an API error that lasts holds up a hurried teardown for far less than the grace period',
  async ({ scene }) => {
    const { proxy, team } = await startBehindProxy(scene);
    await team.stack('app', { resources: [appliesMap('env')] });
    await team.ready('app');
    proxy.intercept(({ path }) => (path.includes(`${team.name}/configmaps/env`) ? 503 : undefined));
    await team.delete('ServiceAccount/stackwire');
    await team.delete('Stack/app');
    await team.gone('Stack/app');
    const warning = (await team.events('app')).find(({ reason }) => reason === 'Abandoned');
    expect(warning.message).toContain(`ConfigMap ${team.name}/env`);
  },
);
