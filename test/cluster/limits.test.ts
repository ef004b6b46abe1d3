import { API_VERSION } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { appliesMap, statesOf } from '../support/members.ts';

test('a runaway expression is LimitExceeded, and holds up only what uses it', async ({ scene }) => {
  const team = await scene.tenant();
  const runaway = '${lists.range(5000).exists(a, lists.range(5000).exists(b, a + b < 0)) || true}';
  await team.stack('app', {
    resources: [{ name: 'spin', value: runaway }, appliesMap('uses', { v: '${spin}' }), appliesMap('apart')],
  });
  const stack = await team.reason('app', 'LimitExceeded', 'resource "spin"');
  expect(statesOf(stack, 'resources')).toEqual({ spin: 'Failed', uses: 'Waiting', apart: 'Ready' });

  await team.stack('app', { resources: [appliesMap('apart')] });
  await team.ready('app');
});

test('a forEach that is too long writes nothing', async ({ scene }) => {
  const team = await scene.tenant();
  const many = appliesMap('many', {}, { forEach: 'lists.range(5001)' });
  many.apply.metadata.name = 'many-${each.key}';
  await team.stack('app', { resources: [many] });
  await team.reason('app', 'LimitExceeded', 'forEach', '5000');
  expect(await team.list('ConfigMap')).toEqual([]);
});

test('JSON as deep as the API server stores it troubles no one else', async ({ scene }) => {
  const team = await scene.tenant();
  // Too deep for JSON.stringify, so it goes to the API server as text.
  const abyss = `${'{"a":'.repeat(9000)}9007199254740993${'}'.repeat(9000)}`;
  const output = `{"apiVersion":"${API_VERSION}","kind":"Output","metadata":{"name":"deep"},"spec":{"values":{"v":1,"abyss":${abyss}}}}`;
  await team.stack('shallow', { imports: [{ name: 'deep' }], resources: [appliesMap('copy', { v: '${deep.v}' })] });
  await team.stack('whole', { imports: [{ name: 'deep' }], outputs: [{ name: 'whole', values: '${deep}' }] });
  const path = `/apis/${API_VERSION}/namespaces/${team.name}/outputs`;
  await scene.cluster.kubectl(['create', '--raw', path, '-f', '-'], output);
  await team.expect('ConfigMap/copy', { data: { v: '1' } });
  await team.reason('whole', 'LimitExceeded', 'nested');

  await team.patch('Output/deep', { spec: { values: { v: 2 } } });
  await team.expect('ConfigMap/copy', { data: { v: '2' } });
  await team.delete('Output/deep');
});

test('a list of 5,000 objects works, and follows a change', async ({ scene }) => {
  const team = await scene.tenant();
  // A kind of its own, so that no other test's watches and lists carry these.
  const { apiVersion, kind, qualified, crd } = await scene.install();
  const path = `/apis/${apiVersion}/namespaces/${team.name}/${crd.spec.names.plural}`;
  const numbers = Array.from({ length: 5000 }, (_, index) => index + 1).values();
  const createSome = async () => {
    for (const n of numbers) {
      await team.request({ verb: 'create', path, body: { apiVersion, kind, metadata: { name: `w${n}` }, n } });
    }
  };
  await Promise.all(Array.from({ length: 16 }, createSome));

  await team.stack('app', {
    resources: [{ name: 'all', list: { apiVersion, kind } }],
    outputs: [{ name: 'totals', values: { count: '${size(all)}', sum: '${all.map(item, item.n).sum()}' } }],
  });
  await team.expect('Output/totals', { spec: { values: { count: 5000, sum: 12_502_500 } } });
  await team.delete(`${qualified}/w5000`);
  await team.expect('Output/totals', { spec: { values: { count: 4999, sum: 12_497_500 } } });
  await team.delete('Stack/app');
});
