import { eventually, expect, isolatedTest } from '../support/harness.ts';

/** Outlasts every outage here, so that it is the watches that recover, and not a new leader that starts them afresh. */
const LONG_LEASE = '--lease-seconds=600';

/** A Stack for each way in which a change reaches the controller, so that no wake-up can stand in for another. */
async function wire(scene) {
  const team = await scene.tenant();
  const sources = {
    read: {
      resources: [{ name: 'x', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'input' } }],
      value: 'x.data.value',
    },
    list: {
      resources: [{ name: 'x', list: { apiVersion: 'v1', kind: 'Service' } }],
      value: "x.map(item, item.metadata.name).join(',')",
    },
    import: { imports: [{ name: 'facts' }], value: 'facts.value' },
    spec: { value: 'params.value' },
  };
  let previous;
  const change = async (value) => {
    await team.configMap('input', { value });
    await team.put({ apiVersion: 'v1', kind: 'Service', metadata: { name: value }, spec: { clusterIP: 'None' } });
    if (previous) await team.delete(`Service/${previous}`);
    await team.put({
      apiVersion: 'stackwire.dev/v1alpha1',
      kind: 'Output',
      metadata: { name: 'facts' },
      spec: { values: { value } },
    });
    for (const [name, { value: expression, ...spec }] of Object.entries(sources)) {
      const outputs = [{ name: `by-${name}`, values: { value: `\${${expression}}` } }];
      await team.stack(name, { ...spec, outputs, ...(name === 'spec' && { params: { value } }) });
    }
    previous = value;
  };
  const arrives = async (value) => {
    for (const name of Object.keys(sources)) await team.expect(`Output/by-${name}`, { spec: { values: { value } } });
  };
  await change('first');
  await arrives('first');
  await scene.settled();
  return { team, change, arrives };
}

const listsStacks = ({ watch, path }) => !watch && path.startsWith('/apis/stackwire.dev/v1alpha1/stacks?');

isolatedTest('at rest the controller asks for nothing but its Lease', async ({ scene }) => {
  const proxy = await scene.startProxy();
  await scene.startController({ server: proxy.url, webhook: true });
  const { team } = await wire(scene);
  await team.stack('waiting', `resources: [{name: x, read: {apiVersion: v1, kind: ConfigMap, name: absent}}]`);
  await team.stack('unwired', `imports: [{name: absent}]`);
  await team.stack('stalled', `checks: [{name: never, expression: "1 > 2", message: never holds}]`);
  await team.expect('Output/facts', { status: { importerCount: 1 } });
  await scene.settled();

  proxy.requests.length = 0;
  const isLease = ({ path }) => path.includes('/leases/');
  await eventually(() => expect(proxy.requests.filter(isLease).length).toBeGreaterThanOrEqual(3));
  expect(proxy.requests.filter((request) => !isLease(request)).map(({ method, path }) => `${method} ${path}`)).toEqual(
    [],
  );
});

isolatedTest("a change to an Output's list of importers wakes nobody", async ({ scene }) => {
  const controller = await scene.startController();
  const team = await scene.tenant();
  await team.stack('up', { outputs: [{ name: 'facts', values: { v: 1 } }] });
  await team.stack('down', { imports: [{ name: 'facts' }] });
  const listed = { status: { importers: [`${team.name}/down`] } };
  await Promise.all([team.ready('down'), team.expect('Output/facts', listed)]);
  await scene.settled();
  const passes = async () => {
    await controller.idle();
    return controller.metric('stackwire_reconcile_seconds_count');
  };

  // The passes that `settled` itself causes may be counted late.
  await eventually(async () => {
    const before = await passes();
    expect(before).toBeGreaterThan(0);
    // The second mending shows that the controller has taken in its own first one.
    for (const importers of [['no/one'], []]) {
      await team.patch('Output/facts', { status: { importers } });
      await team.expect('Output/facts', listed);
    }
    expect(await passes()).toBe(before);
  });
});

isolatedTest('after a reset, watches go on where they were, without a list', async ({ scene }) => {
  const proxy = await scene.startProxy();
  await scene.startController({ server: proxy.url, args: [LONG_LEASE] });
  const { change, arrives } = await wire(scene);

  proxy.requests.length = 0;
  const reconnect = proxy.intercept(({ watch }) => (watch ? 'reset' : undefined));
  proxy.resetConnections();
  await change('missed');
  reconnect();
  await arrives('missed');
  await change('later');
  await arrives('later');
  expect(proxy.requests.filter(listsStacks)).toEqual([]);
});

isolatedTest('changes whose history has been compacted away still arrive', async ({ scene }) => {
  const proxy = await scene.startProxy();
  await scene.startController({ server: proxy.url, args: [LONG_LEASE] });
  const { team, change, arrives } = await wire(scene);
  await team.stack('vanishing', `imports: [{name: facts}]`);
  await team.expect('Output/facts', { status: { importerCount: 2 } });

  const reconnect = proxy.intercept(() => 'reset');
  proxy.resetConnections();
  await change('missed');
  await team.patch('Stack/vanishing', { metadata: { finalizers: null } });
  await team.delete('Stack/vanishing');
  await scene.cluster.compact();
  // Or the API server would serve the history from its own cache.
  await scene.cluster.restartApiServer();
  proxy.requests.length = 0;
  reconnect();

  await arrives('missed');
  await team.expect('Output/facts', { status: { importerCount: 1 } });
  expect(proxy.requests.filter(listsStacks)).not.toEqual([]);
});

isolatedTest('watches outlive a restart of the API server', async ({ scene }) => {
  await scene.startController({ args: [LONG_LEASE] });
  const { team, change, arrives } = await wire(scene);
  const { uid } = (await team.get('Output/by-read')).metadata;

  await scene.cluster.restartApiServer();
  await change('after');
  await arrives('after');
  await scene.settled();
  await change('later');
  await arrives('later');
  expect((await team.get('Output/by-read')).metadata.uid).toBe(uid);
});

isolatedTest('watches outlive the refusals of an API server that has not loaded its roles yet', async ({ scene }) => {
  const proxy = await scene.startProxy();
  const controller = await scene.startController({ server: proxy.url, args: [LONG_LEASE] });
  const { change, arrives } = await wire(scene);
  const watches = await controller.metric('stackwire_watches');

  proxy.requests.length = 0;
  const allow = proxy.intercept(({ watch }) => (watch ? 403 : undefined));
  proxy.resetConnections();
  const attempts = () => proxy.requests.filter(({ watch, path }) => watch && path.includes('/stacks?'));
  await eventually(() => expect(attempts().length).toBeGreaterThan(4));
  allow();

  await eventually(async () => expect(await controller.metric('stackwire_watches')).toBe(watches));
  await change('after');
  await arrives('after');
});

isolatedTest('teardown removes an Output of which neither a reply nor the watch has told', async ({ scene }) => {
  const proxy = await scene.startProxy();
  await scene.startController({ server: proxy.url });
  const team = await scene.tenant();
  await scene.settled();
  proxy.stallWatches((path) => path.includes('/outputs'));
  proxy.intercept(({ method, path }) => (method === 'POST' && path.includes('/outputs') ? 'lose-reply' : undefined));

  await team.stack('facts', `outputs: [{name: facts, values: {a: 1}}]`);
  await team.expect('Output/facts');
  await team.delete('Stack/facts');
  await team.gone('Stack/facts');
  expect(await team.find('Output/facts')).toBeNull();
});

isolatedTest('a CRD that is made again with another scope and schema is followed', async ({ scene }) => {
  await scene.startController({ args: [LONG_LEASE] });
  const team = await scene.tenant();
  const withField = (field) => ({ type: 'object', properties: { [field]: { type: 'string' } } });
  const { apiVersion, kind, crd } = await scene.install(scene.kind({ schema: withField('former') }));
  await team.grantClusterWide([{ apiGroups: [crd.spec.group], resources: ['*'], verbs: ['get'] }]);
  await team.put({ apiVersion, kind, metadata: { name: 'main' }, former: 'a' });
  await team.stack('reader', {
    resources: [{ name: 'widget', read: { apiVersion, kind, name: 'main' } }],
    outputs: [{ name: 'seen', values: { value: '${widget.present}' } }],
  });
  await team.reason('reader', 'UnknownField');

  await scene.objects.delete(`CustomResourceDefinition/${crd.metadata.name}`);
  await scene.objects.gone(`CustomResourceDefinition/${crd.metadata.name}`);
  await scene.objects.put(scene.kind({ scope: 'Cluster', schema: withField('present') }).crd);
  const path = `/apis/${apiVersion}/widgets`;
  await eventually(() =>
    scene.objects.request({ verb: 'create', path, body: { apiVersion, kind, metadata: { name: 'main' } } }),
  );
  await team.reason('reader', 'WaitingForField');
  await scene.objects.request({ verb: 'patch', path: `${path}/main`, body: { present: 'b' } });
  await team.expect('Output/seen', { spec: { values: { value: 'b' } } });
});
