import { API_VERSION } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { templateManifest } from '../support/manifests.ts';
import { appliesMap } from '../support/members.ts';

const template = (name: string, spec: object) => ({
  apiVersion: API_VERSION,
  kind: 'StackTemplate',
  metadata: { name },
  spec,
});

test('params get defaults and types from the template, and are validated', async ({ scene }) => {
  const team = await scene.tenant();
  const name = scene.named('web');
  const properties = {
    host: { type: 'string' },
    replicas: { type: 'integer', default: 3, minimum: 1 },
    share: { type: 'number', default: 1 },
  };
  await scene.objects.put(
    template(name, {
      paramsSchema: { type: 'object', required: ['host'], properties },
      resources: [appliesMap('env', { v: '${params.host} ${params.replicas / 2} ${params.share / 2.0}' })],
    }),
  );
  const use = (params: object) => team.stack('app', { templateRef: { name }, params });
  await use({ host: 'a' });
  await team.expect('ConfigMap/env', { data: { v: 'a 1 0.5' } });

  await use({ host: 'b', replcas: 2 });
  await team.reason('app', 'InvalidParams', 'params.replcas', 'did you mean "replicas"');
  await use({ replicas: 0 });
  await team.reason('app', 'InvalidParams', 'params.host is required', 'params.replicas must be >= 1');
  expect((await team.get('ConfigMap/env')).data.v).toBe('a 1 0.5');
});

test("a template's edit reaches all its Stacks, each with its own account", async ({ scene }) => {
  const [one, two, powerless] = await Promise.all([
    scene.tenant('one'),
    scene.tenant('two'),
    scene.tenant('powerless', []),
  ]);
  const name = scene.named('note');
  const release = (v: string) =>
    scene.objects.put(template(name, { resources: [appliesMap('note', { v, for: '${stack.namespace}' })] }));
  await release('1');
  await Promise.all([one, two, powerless].map((team) => team.stack('app', { templateRef: { name } })));
  await Promise.all([one.ready('app'), two.ready('app'), powerless.reason('app', 'Forbidden')]);

  await release('2');
  for (const team of [one, two]) {
    await team.expect('Stack/app', { status: { template: { name, generation: 2 } } });
    expect((await team.get('ConfigMap/note')).data).toEqual({ v: '2', for: team.name });
  }
});

test('a missing template deletes nothing, and the next one keeps objects of the same identity', async ({ scene }) => {
  const team = await scene.tenant();
  const [first, second] = [scene.named('v1'), scene.named('v2')];
  await scene.objects.put(
    template(first, {
      immutable: true,
      resources: [appliesMap('kept'), appliesMap('old')],
      outputs: [{ name: 'out' }],
    }),
  );
  await team.stack('app', { templateRef: { name: first } });
  await team.ready('app');
  const { uid } = (await team.get('ConfigMap/kept')).metadata;

  await team.stack('app', { templateRef: { name: second } });
  await team.reason('app', 'WaitingForTemplate', second);
  await Promise.all([team.get('ConfigMap/old'), team.get('Output/out')]);

  await scene.objects.put(template(second, { resources: [{ ...appliesMap('kept', { v: '2' }), name: 'renamed' }] }));
  await team.gone('ConfigMap/old');
  expect(await team.get('ConfigMap/kept')).toMatchObject({ metadata: { uid }, data: { v: '2' } });
});

test('a rule on oldSelf compares with the params last accepted, never with refused ones', async ({ scene }) => {
  const team = await scene.tenant();
  const name = scene.named('db');
  const ruled = (type, rule) => ({ type, 'x-kubernetes-validations': [{ rule, message: `must keep to ${rule}` }] });
  const properties = {
    region: ruled('string', 'self == oldSelf'),
    size: ruled('integer', 'self > oldSelf'),
    note: { type: 'string' },
  };
  const resources = [appliesMap('db', { v: '${params.region} ${params.size}' })];
  await scene.objects.put(templateManifest(name, { paramsSchema: { type: 'object', properties }, resources }));
  const set = (region, size) => team.stack('db', { templateRef: { name }, params: { region, size, note: 'n' } });
  await set('north', 1);
  await team.ready('db');
  await set('north', 2);
  expect((await team.ready('db')).status.acceptedParams).toEqual({ region: 'north', size: 2 });
  for (const [region, size, field] of [
    ['south', 3, 'region'],
    ['south', 4, 'region'],
    ['north', 1, 'size'],
  ]) {
    await set(region, size);
    await team.reason('db', 'InvalidParams', `params.${field}: must keep to`);
  }
  await set('north', 3);
  await team.expect('ConfigMap/db', { data: { v: 'north 3' } });
});
