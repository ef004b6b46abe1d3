import { API_VERSION } from '@stackwire/api';
import { expect, test } from 'vitest';
import { FilesSource } from './files-source.ts';
import { preview } from './preview.ts';

// The evaluator's limits, on files in place of a cluster: there a thousand objects cost nothing to make.

const map = { apiVersion: 'v1', kind: 'ConfigMap' };
const range = <T>(length: number, item: (at: number) => T) => Array.from({ length }, (_, at) => item(at));
const maps = (count: number) =>
  range(count, (at) => ({ ...map, metadata: { name: `m${at}`, namespace: 'a' }, data: { v: '1' } }));
const each = (count: number, prefix = 'c', more = {}) => ({
  name: prefix,
  forEach: `lists.range(${count})`,
  apply: { ...map, metadata: { name: `${prefix}-\${each.key}` } },
  ...more,
});
const tuned = (from: string) => ({ overlay: { from, allow: ['data'] } });
const yamlOf = (keys: number) => `data:\n${range(keys, (at) => `  k${at}: v\n`).join('')}`;

async function run(spec, objects: any[] = []) {
  const files = [...objects, { apiVersion: API_VERSION, kind: 'Stack', metadata: { name: 's', namespace: 'a' }, spec }];
  const { forecasts } = await preview(new FilesSource(files, { kubeVersion: '1.34.0', apiVersions: [] }), {
    files,
    namespace: 'a',
  });
  return forecasts[0]!;
}

test('a list of 5,000 objects works', async () => {
  const values = { sum: '${all.map(c, int(c.data.v)).sum()}', names: '${all.map(c, c.metadata.name)}' };
  const { problem, outputs } = await run(
    { resources: [{ name: 'all', list: map }], outputs: [{ name: 'o', values }] },
    maps(5000),
  );
  expect(problem).toBeUndefined();
  expect(outputs[0]?.after?.spec.values?.['sum']).toBe(5000);
});

test('the entries of a forEach of 1,000 share the reading of one overlay', async () => {
  const { problem, members } = await run({
    params: { text: yamlOf(100) },
    resources: [each(1000, 'c', tuned('${params.text}'))],
  });
  expect(problem).toBeUndefined();
  expect(members).toHaveLength(1000);
});

test.each([
  [
    'entries',
    'this pass costs more',
    { resources: range(500, (at) => ({ name: `v${at}`, forEach: 'lists.range(5000)', value: 1 })) },
  ],
  ['listed objects', 'this pass reads more', { resources: [{ name: 'l', forEach: 'lists.range(1000)', list: map }] }],
  ['objects', 'may write 5000 objects', { resources: [each(1, 'few'), each(5000)] }],
  [
    'lines of an overlay',
    'too much YAML',
    { params: { text: yamlOf(50_000) }, resources: [each(100, 'c', tuned('${params.text}'))] },
  ],
  [
    'different overlays',
    'too much YAML',
    { params: { text: yamlOf(1000) }, resources: [each(1000, 'c', tuned('${params.text}#${each.key}'))] },
  ],
  [
    'generated characters',
    'generate: costs more',
    {
      resources: [
        {
          name: 's',
          apply: { ...map, kind: 'Secret', metadata: { name: 's' } },
          generate: Object.fromEntries(range(1000, (at) => [`k${at}`, { length: 4096 }])),
        },
      ],
    },
  ],
  ['levels of params', 'params: nested more', { params: JSON.parse(`${'{"a":'.repeat(200)}1${'}'.repeat(200)}`) }],
])('too many %s are LimitExceeded', async (_, message, spec) => {
  const { problem } = await run(spec, maps(1000));
  expect(problem).toMatchObject({ reason: 'LimitExceeded', message: expect.stringContaining(message) });
});
