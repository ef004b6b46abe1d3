import { Unknown } from '@stackwire/expr/json';
import { expect, test } from 'vitest';
import { setUp } from './setup.ts';

const stack = (spec): any => ({ metadata: { name: 'app', namespace: 'shop', generation: 1 }, spec });
const apply = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };

test.each([
  ['InvalidSpec', 'resource "a", value: unknown variable "HOME"', { resources: [{ name: 'a', value: '${HOME}' }] }],
  ['InvalidSpec', 'output "app": is declared twice', { outputs: [{ name: 'app' }, { name: '${stack.name}' }] }],
  [
    'InvalidSpec',
    'cannot go with Retain',
    { deletionPolicy: 'Retain', resources: [{ name: 'a', apply, recreate: true }] },
  ],
  ['LimitExceeded', 'resource "a"', { resources: [{ name: 'a', value: `\${'${'x'.repeat(20_000)}'}` }] }],
  ['WaitingForField', '`params.from` is not in params', { imports: [{ name: 'db', namespace: '${params.from}' }] }],
  ['EvaluationFailed', 'must give a name', { imports: [{ name: "${'other/db'}", as: 'db' }] }],
  ['EvaluationFailed', '.orValue(false)', { outputs: [{ name: 'o', when: 'params.?on' }] }],
  ['EvaluationFailed', 'Delete or Retain', { resources: [{ name: 'a', apply, deletionPolicy: "${'Keep'}" }] }],
])('before anything runs, %s says: %s', (reason, message, spec) => {
  expect(setUp(stack(spec), undefined).problem).toMatchObject({ reason, message: expect.stringContaining(message) });
});

test("a template's fault names the template, and leaves the sound imports known", () => {
  const spec = { imports: [{ name: 'db' }], resources: [{ name: 'a', value: '${1 +}' }] };
  const setup = setUp(stack({ templateRef: { name: 'web' } }), { metadata: { name: 'web' }, spec } as any);
  expect(setup.problem?.message).toMatch(/^StackTemplate web: resource "a", value: syntax/);
  expect(setup.imports).toMatchObject([{ source: { namespace: 'shop', name: 'db' } }]);
});

function setUpFrom(spec, params) {
  return setUp(stack({ templateRef: { name: 'web' }, params }), { metadata: { name: 'web' }, spec } as any);
}

test.each([
  ['that the schema refuses', { properties: { from: { enum: ['cache'] } } }],
  ['whose schema is broken', { properties: { from: { enmu: ['cache'] } } }],
])('params %s choose no import, and no policy but Retain', (_, paramsSchema) => {
  const imports = [
    { name: 'fixed' },
    { name: '${params.from}', as: 'named' },
    { name: 'placed', namespace: '${params.from}' },
    { name: 'chosen', when: "params.from == 'db'" },
  ];
  const resources = ['Retain', 'Delete'].map((name) => ({
    name,
    apply: { ...apply, metadata: { name: name.toLowerCase() } },
    deletionPolicy: `\${params.from == 'db' ? '${name}' : ''}`,
  }));
  const setup = setUpFrom({ paramsSchema, imports, resources }, { from: 'db' });
  expect(setup.imports.map(({ variable }) => variable)).toEqual(['fixed']);
  expect([...setup.policies.values()]).toEqual(['Retain']);
});

const ruled = (rule, schema) => ({ ...schema, 'x-kubernetes-validations': [{ rule }] });
const UNKNOWN = new Unknown();
const text = { type: 'string' };

test.each([
  [undefined, { type: 'integer' }, UNKNOWN],
  [undefined, ruled("self.endsWith('.com')", text), UNKNOWN],
  [undefined, ruled('isIP(self.ip)', { properties: { ip: text } }), { ip: UNKNOWN }],
  [undefined, { additionalProperties: { type: 'integer' } }, { 80: UNKNOWN }],
  [undefined, { type: 'array', 'x-kubernetes-list-type': 'set' }, [UNKNOWN, UNKNOWN]],
  ['InvalidParams', { properties: { ip: text } }, { pi: UNKNOWN }],
  ['InvalidParams', { properties: { ip: text, port: text }, required: ['port'] }, { ip: UNKNOWN }],
  ['InvalidParams', { properties: { ip: text, id: ruled('isIP(self)', text) } }, { ip: UNKNOWN, id: 'a' }],
])('unknown params give %s against %j for %j', (reason, schema, value) => {
  expect(setUpFrom({ paramsSchema: { properties: { p: schema } } }, { p: value }).problem?.reason).toBe(reason);
});
