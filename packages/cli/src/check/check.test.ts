import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../../tools/cluster/temporary-folder.ts';
import { sortInput } from '../files/input.ts';
import { readManifests } from '../files/manifests.ts';
import { findFaults } from './check.ts';

const file = join(temporaryFolder(), 'f.yaml');

async function check(text) {
  writeFileSync(file, text);
  return findFaults(sortInput(await readManifests({ filename: [file] }), 'default'), undefined);
}

/** Each `§` marks where a fault is expected. */
async function expectFaults(marked, messages) {
  const places = marked
    .split('\n')
    .flatMap((line, at) => [...line.matchAll(/§/g)].map(({ index }, earlier) => `${at + 1}:${index - earlier + 1}`));
  const findings = await check(marked.replaceAll('§', ''));
  expect(findings.map(({ line, column, message }) => [`${line}:${column}`, message])).toEqual(
    messages.map((message, at) => [places[at], expect.stringContaining(message)]),
  );
}

const head = (kind, name) => `---\napiVersion: stackwire.dev/v1alpha1\nkind: ${kind}\nmetadata: {name: ${name}}\nspec:`;

test('faults of the schema and of expressions come in one run, each once', async () => {
  await expectFaults(
    `${head('Stack', 'web')}
  imports: [{name: db}, §5]
  resources:
    - name: env
      §aply: 1
      dependsOn: §other
      when: ! §params.off
      value:
        text: |
          first \${stack.§nmae}
          second \${§dv.host}
        quoted: "\\t\\"\${§nothing}"
        \${§key}: 1`,
    ['must be a map', '"apply"?', 'must be a list', 'for a tag', '"name"?', '"db"?', '"nothing"', '"key"'],
  );
});

test('params are held against a template in the files, and so are the names made from them', async () => {
  await expectFaults(
    `${head('StackTemplate', 't')}
  paramsSchema: {type: object, properties: {name: {type: string}, ports: {type: array, items: {type: integer}}}}
  outputs: [{name: "\${params.name}", values: {a: "\${params.§prots}"}}]
${head('Stack', 'a')}
  templateRef: {name: t}
  params: {§nmae: a, ports: [1, §x]}
${head('Stack', 'b')}
  templateRef: {name: §t}
  params: {name: Not Valid}
${head('Stack', 'c')}
  params: {a: "Not Valid"}
  imports: [{as: x, name: §"\${params.a}"}, {as: z, name: ok, namespace: §"\${params.a}"}]`,
    ['"ports"?', '"name"?', 'must be integer', 'must give a name', 'must give a name', 'must give a name'],
  );
});

test('a cycle is a fault of the imports that close it, and only of permitted ones', async () => {
  await expectFaults(
    `${head('Stack', 'a')} {imports: [{name: other}, {name: §b}], outputs: [{name: a}]}
${head('Stack', 'b')} {imports: [{name: §a}, {name: far, namespace: far}], outputs: [{name: b}]}
${head('Stack', 'below')} {imports: [{name: a}], outputs: [{name: §b}]}
${head('Stack', 'far, namespace: far')} {imports: [{name: b, namespace: default}], outputs: [{name: far}]}`,
    ['default/a -> default/b -> default/a', 'default/b -> default/a -> default/b', 'Stack default/b declares'],
  );
});

test('whatever stands in any field, check comes to an answer', async () => {
  const value = fc.jsonValue({ maxDepth: 2 });
  const some = (...fields) =>
    fc.oneof(value, fc.dictionary(fc.constantFrom(...fields), fc.oneof(value, fc.constant('a'))));
  const part = some(
    'name',
    'as',
    'when',
    'read',
    'apply',
    'forEach',
    'overlay',
    'generate',
    'createOnly',
    'dependsOn',
    'expression',
    'exportTo',
    'values',
    'kubeconfigSecretRef',
  );
  const fields = fc.constantFrom('imports', 'resources', 'checks', 'outputs', 'params', 'templateRef', 'paramsSchema');
  const spec = fc.dictionary(fields, fc.oneof(part, fc.array(part, { maxLength: 3 })));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('Stack', 'StackTemplate', 'Output'),
      some('name', 'namespace'),
      spec,
      async (kind, metadata, spec) => {
        const findings = await check(JSON.stringify({ apiVersion: 'stackwire.dev/v1alpha1', kind, metadata, spec }));
        expect(findings.filter(({ line, message }) => line !== 1 || message === '')).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
