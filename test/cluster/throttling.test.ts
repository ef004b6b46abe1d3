import assert from 'node:assert/strict';
import { conditionOf, eventually, expect, test } from '../support/harness.ts';
import { applies, appliesMap, configMap, readsMap } from '../support/members.ts';

const isThrottled = (stack) => conditionOf(stack, 'Throttled')?.status === 'True';
const throttledEvents = async (team, name) => (await team.events(name)).filter(({ reason }) => reason === 'Throttled');

test("drift in a member or an Output is put back, and other people's fields stay", async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', {
    resources: [appliesMap('env', { a: '1', b: '2' })],
    outputs: [{ name: 'facts', values: { v: 1 } }],
  });
  await team.ready('app');
  await team.patch('ConfigMap/env', { data: { a: 'edited', b: null, theirs: 'x' } });
  await team.expect('ConfigMap/env', { data: { a: '1', b: '2', theirs: 'x' } });
  await team.patch('Output/facts', { spec: { values: { v: 2 }, exportTo: { namespaces: ['*'] } } });
  await team.expect('Output/facts', ({ spec }) => spec.values.v === 1 && spec.exportTo === undefined);
  for (const ref of ['ConfigMap/env', 'Output/facts']) {
    await team.delete(ref);
    await team.expect(ref);
  }
});

test('a fight is slowed and reported, and its last round is still won', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { resources: [appliesMap('env', { v: 'ours' })] });
  await team.ready('app');
  const undo = async () => {
    await team.patch('ConfigMap/env', { data: { v: 'theirs' } });
    await team.expect('ConfigMap/env', { data: { v: 'ours' } });
  };
  for (let round = 0; round < 11; round++) await undo();
  const slowed = await team.expect('Stack/app', isThrottled);
  expect(conditionOf(slowed, 'Throttled').message).toContain(`ConfigMap ${team.name}/env`);
  expect(conditionOf(slowed, 'Ready').status).toBe('True');

  await team.stack('app', { resources: [appliesMap('env', { v: 'new' })] });
  expect(isThrottled(await team.ready('app'))).toBe(false);
  expect((await team.get('ConfigMap/env')).data.v).toBe('new');
});

test('the report of a fight ends by itself once the fight does', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { resources: [appliesMap('env', { v: 'ours' })] });
  await team.ready('app');
  await eventually(async () => {
    await team.patch('ConfigMap/env', { data: { v: 'theirs' } });
    await team.expect('ConfigMap/env', { data: { v: 'ours' } });
    assert(isThrottled(await team.get('Stack/app')));
  });
  await team.expect('Stack/app', (stack) => !isThrottled(stack));
});

test("a loop through two Stacks' own writes is slowed and reported", async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('counter', {
    resources: [readsMap('echo', { optional: true })],
    outputs: [{ name: 'count', values: { n: "${int(echo.?data.n.orValue('0')) + 1}" } }],
  });
  await team.stack('mirror', { imports: [{ name: 'count' }], resources: [appliesMap('echo', { n: '${count.n}' })] });
  await team.expect('Stack/counter', isThrottled);
  const { n } = (await team.get('Output/count')).spec.values;
  expect(n).toBeLessThan(30);
  await team.expect('Output/count', ({ spec }) => spec.values.n > n);
  await team.delete('Stack/mirror');
});

test('changes from outside are never slowed, even to and fro', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { resources: [readsMap('source'), appliesMap('env', '${source.data}')] });
  for (let round = 0; round < 16; round++) {
    const data = { v: String(round % 2) };
    await team.configMap('source', data);
    await team.expect('ConfigMap/env', { data });
  }
  expect(await throttledEvents(team, 'app')).toEqual([]);
});

test('one change that reaches an object by many ways is no loop', async ({ scene }) => {
  const team = await scene.tenant();
  const links = Array.from({ length: 14 }, (_, index) => index + 1);
  const linked = { labels: { role: 'link' } };
  await team.configMap('link0', { v: 'old' });
  for (const n of links) {
    const copy = applies(configMap(`link${n}`, `\${link${n - 1}.data}`, linked));
    await team.stack(`step${n}`, { resources: [readsMap(`link${n - 1}`), copy] });
  }
  const all = { name: 'all', list: { apiVersion: 'v1', kind: 'ConfigMap', selector: { matchLabels: linked.labels } } };
  await team.ready(`step${links.length}`);
  await team.stack('sum', {
    resources: [all, appliesMap('sum', { done: "${all.filter(c, c.data.v == 'new').size()}" })],
  });
  await team.ready('sum');
  await team.configMap('link0', { v: 'new' });
  await team.expect('ConfigMap/sum', { data: { done: String(links.length) } });
  expect(await throttledEvents(team, 'sum')).toEqual([]);
});

for (const [verb, fields] of [
  ['apply', {}],
  ['patch', { forceConflicts: true }],
] as const) {
  test(`a field that ${verb} takes back from one manager three times is Contested`, async ({ scene }) => {
    const team = await scene.tenant();
    if (verb === 'patch') await team.put(configMap('env', { v: 'theirs' }), 'rival');
    await team.stack('app', { resources: [{ name: 'env', [verb]: configMap('env', { v: 'ours' }), ...fields }] });
    await team.ready('app');
    const undo = async (manager) => {
      await team.put(configMap('env', { v: 'theirs' }), manager);
      await team.expect('ConfigMap/env', { data: { v: 'ours' } });
    };
    for (const manager of ['rival', 'someone', 'rival']) await undo(manager);
    await scene.settled();
    expect(conditionOf(await team.get('Stack/app'), 'Contested')).toBeUndefined();

    await undo('rival');
    const contested = await team.expect('Stack/app', (stack) => conditionOf(stack, 'Contested')?.status === 'True');
    expect(conditionOf(contested, 'Contested').message).toContain(
      `data.v of ConfigMap ${team.name}/env back from "rival"`,
    );
    await team.stack('app', { resources: [{ name: 'env', [verb]: configMap('env', { other: 'x' }), ...fields }] });
    expect(conditionOf(await team.ready('app'), 'Contested')).toBeUndefined();
  });
}
