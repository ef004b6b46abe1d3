import { conditionOf, expect, test } from '../support/harness.ts';
import { isAlive, readsMap } from '../support/members.ts';

const named = (name: string, data: object, fields: object) => ({
  name: 'copies',
  apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels: { copy: 'yes' } }, data },
  ...fields,
});

test('forEach runs over a map in key order, and over a list by index', async ({ scene }) => {
  const team = await scene.tenant();
  await team.configMap('source', { b: '2', a: '1' });
  await team.stack('app', {
    resources: [
      readsMap('source'),
      named('copy-${each.key}', { v: '${each.value}' }, { forEach: 'source.data' }),
      { name: 'indexed', forEach: ['x', 'y'], value: '${each.key}:${each.value}' },
    ],
    outputs: [{ name: 'out', values: { names: '${copies.map(c, c.metadata.name)}', indexed: '${indexed}' } }],
  });
  const names = (...expected: string[]) =>
    team.expect('Output/out', ({ spec }) => expect(spec.values).toEqual({ names: expected, indexed: ['0:x', '1:y'] }));
  await names('copy-a', 'copy-b');

  await team.configMap('source', { b: '2', c: '3' });
  await names('copy-b', 'copy-c');
  await team.gone('ConfigMap/copy-a');
});

test('readyWhen judges each entry, and the message names the one that waits', async ({ scene }) => {
  const team = await scene.tenant();
  const readyWhen = "self.data.v == 'done' || each.key == 'first'";
  const spec = (second: string) => ({
    resources: [named('${each.key}', { v: '${each.value}' }, { forEach: { first: 'open', second }, readyWhen })],
  });
  await team.stack('app', spec('open'));
  await team.reason('app', 'WaitingForReady', 'resource "copies"[second]');
  await team.stack('app', spec('done'));
  await team.ready('app');
});

test('a forEach of 1,000 objects works', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', {
    resources: [named('copy-${each.value}', { v: '${each.value}' }, { forEach: 'lists.range(1000)' })],
    outputs: [{ name: 'out', values: { sum: '${copies.map(c, int(c.data.v)).sum()}' } }],
  });
  // In stages, so that a busy machine has time for each.
  for (let made = 199; made < 1000; made += 200) await team.expect(`ConfigMap/copy-${made}`);
  await team.ready('app');
  expect(await team.list('ConfigMap', 'copy')).toHaveLength(1000);
  await team.expect('Output/out', { spec: { values: { sum: 499_500 } } });
});

const STUCK = {
  'a namespace': {
    metadata: { name: '${each.value}', namespace: "${each.value.startsWith('late') ? 'nowhere' : ''}" },
  },
  'a field': { metadata: { name: '${each.value}' }, data: { v: '${source.data[each.value]}' } },
};

for (const [what, manifest] of Object.entries(STUCK)) {
  test(`an entry that leaves is held by a new one that waits for ${what}, but not by an old one`, async ({ scene }) => {
    const team = await scene.tenant();
    await team.grantClusterWide();
    await team.configMap('source', { a: '1', b: '1', c: '1' });
    const apply = { apiVersion: 'v1', kind: 'ConfigMap', ...manifest };
    const heldWith = async (...forEach) => {
      const { metadata } = await team.stack('app', {
        resources: [readsMap('source'), { name: 'copies', forEach, apply }],
      });
      const stack = await team.expect('Stack/app', { status: { observedGeneration: metadata.generation } });
      return conditionOf(stack, 'PruneHeld');
    };
    await heldWith('a', 'b', 'c');
    expect(await heldWith('a', 'b', 'c', 'late')).toBeUndefined();
    expect(await heldWith('a', 'b', 'late')).toBeUndefined();
    expect(await team.find('ConfigMap/c')).toBeNull();

    expect(await heldWith('a', 'late', 'later')).toMatchObject({
      reason: 'WaitingForWrites',
      message: `ConfigMap ${team.name}/b is no longer wanted, but is kept until resource "copies" has been written`,
    });
    await team.configMap('source', { a: '2' });
    await scene.settled();
    expect(await isAlive(team, 'ConfigMap/b')).toBe(true);
  });
}
