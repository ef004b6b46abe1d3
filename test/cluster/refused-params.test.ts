import { expect, test } from '../support/harness.ts';
import { templateManifest } from '../support/manifests.ts';
import { appliesMap } from '../support/members.ts';

const oneOf = (...choices) => ({ type: 'string', enum: choices, default: choices[0] });
const flag = (byDefault) => ({ type: 'boolean', default: byDefault });

/** Puts a template, and gives a way to write the Stack "app" from it. */
async function fromTemplate(scene, team, properties, body) {
  const name = scene.named('template');
  await scene.objects.put(templateManifest(name, { paramsSchema: { type: 'object', properties }, ...body }));
  return (params, more = {}) => team.stack('app', { templateRef: { name }, params, ...more });
}

test.for([{}, { suspend: true }])('refused params narrow an export and never widen it: %j', async (more, { scene }) => {
  const [data, shop, other] = await scene.tenants('data', 'shop', 'other');
  const run = await fromTemplate(
    scene,
    data,
    { to: { type: 'array', items: oneOf(shop.name) } },
    { outputs: [{ name: 'db', secretValues: { password: 'x' }, exportTo: { namespaces: '${params.to}' } }] },
  );
  const exported = async () => (await data.get('Output/db')).spec.exportTo;
  await run({ to: [shop.name] });
  for (const team of [shop, other]) await team.stack('web', { imports: [{ name: 'db', namespace: data.name }] });
  await shop.ready('web');

  await run({ to: ['*'] }, more);
  await data.reason('app', 'InvalidParams');
  expect(await exported()).toEqual({ namespaces: [shop.name] });

  await run({ to: [other.name] }, more);
  await Promise.all([data.reason('app', 'InvalidParams'), shop.reason('web', 'ImportUnavailable')]);
  await other.reason('web', 'ImportUnavailable');
  // The Output alone decides once the spec no longer tells, as when the template is missing.
  expect(await exported()).toBeUndefined();

  await run({ to: [shop.name] });
  await shop.ready('web');
  await run({ to: [], typo: 1 }, more);
  await data.reason('app', 'InvalidParams');
  expect(await exported()).toBeUndefined();
});

test("an output that params name after another does not lend it that one's export", async ({ scene }) => {
  const team = await scene.tenant();
  const outputs = [
    { name: 'private', secretValues: { password: 'x' } },
    { name: '${params.name}', exportTo: { namespaces: ['*'] } },
  ];
  const run = await fromTemplate(scene, team, { name: { type: 'string' } }, { outputs });
  await run({ name: 'public' });
  await team.ready('app');
  await run({ name: 'private' });
  await team.reason('app', 'InvalidSpec', 'declared twice');
  expect((await team.get('Output/private')).spec.exportTo).toBeUndefined();
});

test('a misspelt parameter does not turn Retain into Delete', async ({ scene }) => {
  const team = await scene.tenant();
  const resources = [appliesMap('disk', {}, { deletionPolicy: "${params.keep ? 'Retain' : 'Delete'}" })];
  const run = await fromTemplate(scene, team, { keep: flag(false) }, { resources });
  await run({ keep: true });
  await team.ready('app');
  await run({ kep: true });
  await team.reason('app', 'InvalidParams');
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect(await team.find('ConfigMap/disk')).not.toBeNull();
});

test("refused params do not keep a member from inheriting the Stack's Retain", async ({ scene }) => {
  const team = await scene.tenant();
  const retain = { deletionPolicy: 'Retain' };
  await team.stack('app', { ...retain, resources: [appliesMap('disk', {}, { deletionPolicy: 'Delete' })] });
  await team.ready('app');
  const run = await fromTemplate(scene, team, { keep: flag(false) }, { resources: [appliesMap('disk', {})] });
  await run({ typo: 1 }, retain);
  await team.reason('app', 'InvalidParams');
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect(await team.find('ConfigMap/disk')).not.toBeNull();
});

test('refused params hold no new Output, and release none', async ({ scene }) => {
  const team = await scene.tenant();
  for (const name of ['allowed', 'other']) await team.stack(name, { outputs: [{ name }] });
  const imports = [{ name: '${params.from}', as: 'up' }];
  const run = await fromTemplate(scene, team, { from: oneOf('allowed') }, { imports });
  await run({});
  await Promise.all([team.ready('app'), team.ready('other')]);

  await run({ from: 'other' });
  const { status } = await team.reason('app', 'InvalidParams');
  expect(status.imports.map(({ output }) => output)).toEqual([`${team.name}/allowed`]);
  await Promise.all([team.delete('Stack/allowed'), team.delete('Stack/other')]);
  await Promise.all([team.reason('allowed', 'OutputInUse'), team.gone('Stack/other')]);
});

test("refused params claim no Output's name, and keep none Ready by excluding it", async ({ scene }) => {
  const team = await scene.tenant();
  const outputs = [{ name: '${params.name}' }, { name: 'extra', when: 'params.extra' }];
  const run = await fromTemplate(scene, team, { name: oneOf('own'), extra: flag(true) }, { outputs });
  await run({});
  await team.ready('app');

  await run({ name: 'theirs', extra: false });
  await team.reason('app', 'InvalidParams');
  expect((await team.get('Output/extra')).status.conditions).toMatchObject([{ status: 'False' }]);
  await team.stack('rightful', { outputs: [{ name: 'theirs' }] });
  await team.ready('rightful');
  await team.stack('rival', { outputs: [{ name: 'own' }] });
  await team.reason('rival', 'Conflict', `${team.name}/app`);
});
