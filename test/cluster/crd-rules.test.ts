import { API_VERSION } from '@stackwire/api';
import { customResourceDefinitions } from '@stackwire/api/crds';
import { schemaFaults } from '@stackwire/api/validate';
import { formatPath } from '@stackwire/expr/json';
import { expect, test } from '../support/harness.ts';
import { documentsOf } from '../../tools/cluster/objects.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

function manifest(kind, spec, name = 'example') {
  return { apiVersion: API_VERSION, kind, metadata: { name }, spec: documentsOf(spec)[0] };
}

function dryRun(scene, body) {
  const path = `/apis/${API_VERSION}/namespaces/default/${body.kind.toLowerCase()}s`;
  return scene.objects.request({ verb: 'create', path, query: { dryRun: 'All', fieldValidation: 'Strict' }, body });
}

const members = (count) => Array.from({ length: count }, (_, index) => ({ name: `m${index}`, value: index }));

test.for([
  ['two verbs', 'resources: [{name: a, value: 1, read: {}}]', 'spec.resources[0]'],
  ['no verb', 'resources: [{name: a, when: true}]', 'spec.resources[0]'],
  ['a verb that is null', 'resources: [{name: a, apply: null}]', 'spec.resources[0]'],
  ['a name that is no identifier', 'resources: [{name: my-db, value: 1}]', 'spec.resources[0].name'],
  ['a reserved name', 'resources: [{name: params, value: 1}]', 'spec.resources[0].name'],
  ['a keyword as a variable', 'imports: [{name: db, as: in}]', 'spec.imports[0].as'],
  ['a repeated member', 'resources: [{name: a, value: 1}, {name: a, value: 2}]', 'spec.resources[1]'],
  ['a repeated output', 'outputs: [{name: a}, {name: a}]', 'spec.outputs[1]'],
  ['a repeated variable', 'imports: [{name: a}, {name: b, as: a}]', 'spec.imports'],
  ['a bad output name', 'outputs: [{name: My_Output}]', 'spec.outputs[0].name'],
  ['an empty when', 'resources: [{name: a, value: 1, when: ""}]', 'spec.resources[0].when'],
  ['an empty readyWhen', 'resources: [{name: a, value: 1, readyWhen: ""}]', 'spec.resources[0].readyWhen'],
  ['an empty when on an import', 'imports: [{name: a, when: ""}]', 'spec.imports[0].when'],
  ['an empty when on an output', 'outputs: [{name: a, when: ""}]', 'spec.outputs[0].when'],
  ['an empty check', 'checks: [{name: a, expression: ""}]', 'spec.checks[0].expression'],
  ['a template beside members', '{templateRef: {name: t}, resources: [{name: a, value: 1}]}', 'spec.templateRef'],
  ['an unknown policy', 'deletionPolicy: Orphan', 'spec.deletionPolicy'],
  ['an empty account', 'serviceAccountName: ""', 'spec.serviceAccountName'],
  ['an unknown field', 'resourses: []', 'spec.resourses'],
  ['too many members', { resources: members(501) }, 'spec.resources'],
])('the CRD and the offline check both refuse %s', async ([, spec, path], { scene }) => {
  const body = manifest('Stack', spec);
  const refusal = await dryRun(scene, body).catch((error) => error);
  expect(refusal.message).toContain(path);
  expect(refusal.deniedByAdmission).toBe(false);
  expect(schemaFaults(body).map((fault) => formatPath(fault.path))).toEqual([expect.stringContaining(path)]);
});

test.for([
  ['empty params', 'params: {}'],
  ['null and false as values', 'resources: [{name: a, value: null}, {name: b, value: false, when: false}]'],
  ['one Output imported twice', 'imports: [{name: db}, {name: db, namespace: other, as: theirs}]'],
  ['expressions in names', '{imports: [{name: "${params.a}", as: a}], outputs: [{name: "x-${stack.name}"}]}'],
  ['an expression as a verb', 'resources: [{name: a, apply: "${params.a}", deletionPolicy: "${params.b}"}]'],
  ['an expression as exportTo', 'outputs: [{name: a, exportTo: {namespaces: "${params.a}"}}]'],
  ['500 members', { resources: members(500) }],
])('the CRD and the offline check both accept %s', async ([, spec], { scene }) => {
  const body = manifest('Stack', spec);
  expect((await dryRun(scene, body)).spec).toMatchObject(body.spec);
  expect(schemaFaults(body)).toEqual([]);
});

test('a Stack with no spec gets the defaults, and starts out unobserved', async ({ scene }) => {
  const body = { apiVersion: API_VERSION, kind: 'Stack', metadata: { name: 'bare' } };
  expect(schemaFaults(body)).toEqual([]);
  const stored = await (await scene.tenant()).put(body);
  expect(stored.spec).toEqual({ serviceAccountName: 'stackwire', deletionPolicy: 'Delete' });
  expect(stored.status).toEqual({ observedGeneration: -1 });
});

test('an Output keeps nulls, empty maps and 64-bit integers, and its values are replaced whole', async ({ scene }) => {
  const team = await scene.tenant();
  const values = { none: null, empty: {}, most: 9_223_372_036_854_775_807n, list: [null] };
  expect((await team.put(manifest('Output', { values }))).spec.values).toEqual(values);
  expect((await team.put(manifest('Output', { values: {} }), 'another')).spec.values).toEqual({});
});

test('an immutable template keeps its spec, down to free-form fields, and may still be labelled', async ({ scene }) => {
  const name = scene.named('frozen');
  const spec = { immutable: true, paramsSchema: { type: 'object' }, resources: [{ name: 'a', value: { b: 1 } }] };
  await scene.objects.put(manifest('StackTemplate', spec, name));
  const edit = (patch) => scene.objects.patch(`StackTemplate/${name}`, patch);
  for (const change of [
    { immutable: false },
    { immutable: null },
    { paramsSchema: { required: ['a'] } },
    { resources: [{ name: 'a', value: { b: 2 } }] },
    null,
  ]) {
    await expect(edit({ spec: change })).rejects.toThrow('this template is immutable');
  }
  expect((await edit({ metadata: { labels: { a: 'b' } } })).spec).toEqual(spec);
});

test('every field has a description', () => {
  const undescribed = (schema, path) =>
    Object.entries(schema?.properties ?? {}).flatMap(([name, field]) => [
      ...(field.description || name === 'metadata' ? [] : [`${path}.${name}`]),
      ...undescribed(field.items ?? field.additionalProperties ?? field, `${path}.${name}`),
    ]);
  for (const { spec } of customResourceDefinitions()) {
    expect(undescribed(spec.versions[0].schema.openAPIV3Schema, spec.names.kind)).toEqual([]);
  }
});

test('kubectl finds the kinds by category and short name, and prints their columns', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('facts', 'outputs: [{name: facts, values: {a: 1}}]');
  await team.ready('facts');
  // kubectl does not refresh its cache for a category, and Helm filled that before the CRDs existed.
  const cache = `--cache-dir=${temporaryFolder()}`;
  for (const kinds of ['stackwire', 'sws,swo,swt']) {
    const table = await scene.cluster.kubectl(['get', kinds, '-n', team.name, cache]);
    expect(table).toMatch(/stack\.stackwire\.dev\/facts +True +Resolved/);
    expect(table).toMatch(new RegExp(`output\\.stackwire\\.dev/facts +True .* ${team.name}/facts`));
  }
});
