import { API_VERSION } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { appliesMap, appliesClaim, readsMap, statesOf } from '../support/members.ts';

const isReady = (status: string) => ({ status: { conditions: [{ type: 'Ready', status }] } });

test('an Output is created once its members are ready, and then follows its expressions', async ({ scene }) => {
  const team = await scene.tenant();
  await team.configMap('source', { v: '1' });
  const values = { v: '${source.data.v}' };
  await team.stack('app', {
    resources: [readsMap('source'), appliesClaim('claim')],
    outputs: [
      { name: 'usual', values },
      { name: 'early', values, dependsOn: [] },
      { name: 'strict', values, dependsOn: ['claim'] },
    ],
  });
  const waiting = await team.reason('app', 'WaitingForReady');
  expect(statesOf(waiting, 'outputs')).toEqual({ usual: 'Waiting', early: 'Ready', strict: 'Waiting' });
  expect((await team.list('Output')).map(({ metadata }) => metadata.name)).toEqual(['early']);

  await team.setStatus('PersistentVolumeClaim/claim', { phase: 'Bound' });
  await team.ready('app');
  await team.setStatus('PersistentVolumeClaim/claim', { phase: 'Lost' });
  await team.expect('Output/strict', isReady('False'));
  await team.configMap('source', { v: '2' });
  await team.expect('Output/usual', { spec: { values: { v: '2' } }, ...isReady('False') });
  await team.expect('Output/early', { spec: { values: { v: '2' } }, ...isReady('True') });
  expect((await team.get('Output/strict')).spec.values).toEqual({ v: '1' });
});

test('an Output keeps all its last good values, which only waitForReady refuses', async ({ scene }) => {
  const team = await scene.tenant();
  await team.configMap('source', { a: '1', b: '1' });
  await team.configMap('own', { v: 'old' });
  await team.stack('up', {
    resources: [readsMap('source')],
    outputs: [{ name: 'pair', values: { a: '${source.data.a}', b: '${source.data.b}' } }],
  });
  for (const [name, waitForReady] of [
    ['easy', false],
    ['strict', true],
  ] as const) {
    await team.stack(name, {
      imports: [{ name: 'pair', waitForReady }],
      resources: [readsMap('own'), appliesMap(name, { v: '${pair.a}${pair.b} ${own.data.v}' })],
    });
    await team.ready(name);
  }

  await team.configMap('source', { a: '2' });
  await team.reason('strict', 'ImportNotReady', `Output ${team.name}/pair`);
  await team.configMap('own', { v: 'new' });
  await team.expect('ConfigMap/easy', { data: { v: '11 new' } });
  await team.ready('easy');
  await team.expect('Output/pair', { spec: { values: { a: '1', b: '1' } }, ...isReady('False') });
  expect((await team.get('ConfigMap/strict')).data.v).toBe('11 old');

  await team.configMap('source', { a: '2', b: '2' });
  await team.expect('ConfigMap/strict', { data: { v: '22 new' } });
});

test('the name, exportTo and when of an output may come from params', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', {
    params: { to: ['one', 'two'], extra: false },
    outputs: [
      {
        name: '${stack.name}-facts',
        values: { list: [1, 'a', { b: true }] },
        exportTo: { namespaces: '${params.to}' },
      },
      { name: 'extra', when: 'params.extra' },
    ],
  });
  expect(statesOf(await team.ready('app'), 'outputs')).toEqual({ 'app-facts': 'Ready', extra: 'Excluded' });
  const [output, ...others] = await team.list('Output');
  expect(others).toEqual([]);
  expect(output.spec).toEqual({ values: { list: [1, 'a', { b: true }] }, exportTo: { namespaces: ['one', 'two'] } });
  expect(output.metadata.annotations['stackwire.dev/stack']).toBe(`${team.name}/app`);
});

test('an Output written by hand is marked Ready and lists its importers, and can be deleted', async ({ scene }) => {
  const team = await scene.tenant();
  const write = (v: number) =>
    team.put({ apiVersion: API_VERSION, kind: 'Output', metadata: { name: 'facts' }, spec: { values: { v } } });
  await write(1);
  for (const name of ['zeta', 'alpha']) {
    await team.stack(name, {
      imports: [{ name: 'facts', waitForReady: true }],
      resources: [appliesMap(name, '${facts}')],
    });
  }
  const { status } = await team.expect('Output/facts', { status: { importerCount: 2, ...isReady('True').status } });
  expect(status.importers).toEqual([`${team.name}/alpha`, `${team.name}/zeta`]);
  await write(2);
  await team.expect('ConfigMap/alpha', { data: { v: '2' } });

  await team.delete('Output/facts');
  await team.reason('alpha', 'ImportUnavailable');
  expect((await team.get('ConfigMap/alpha')).data).toEqual({ v: '2' });
});

test('an Output counts all its importers and lists the first hundred', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('facts', { outputs: [{ name: 'facts', values: { a: 1 } }] });
  const names = Array.from({ length: 101 }, (_, index) => `user-${1000 + index}`);
  await Promise.all(names.map((name) => team.stack(name, { imports: [{ name: 'facts' }] })));
  const { status } = await team.expect('Output/facts', { status: { importerCount: 101 } });
  expect(status.importers).toEqual(names.slice(0, 100).map((name) => `${team.name}/${name}`));
});

test('a Stack takes up its Output from a backup, but not a copy of it under another name', async ({ scene }) => {
  const team = await scene.tenant();
  const declaring = (...names) => ({ outputs: names.map((name) => ({ name, values: { v: 'computed' } })) });
  await team.stack('app', declaring('db'));
  const { annotations } = (await team.expect('Output/db')).metadata;
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  for (const name of ['db', 'copy']) {
    const spec = { values: { v: 'stored' } };
    await team.put({ apiVersion: API_VERSION, kind: 'Output', metadata: { name, annotations }, spec });
  }
  await team.expect('Output/copy', isReady('True'));

  await team.stack('app', declaring('db', 'copy'));
  await team.reason('app', 'Conflict', `${team.name}/copy was written by hand`);
  expect((await team.get('Output/copy')).spec.values).toEqual({ v: 'stored' });
  expect((await team.get('Output/db')).spec.values).toEqual({ v: 'computed' });
});
