import { expect, test } from '../support/harness.ts';
import { templateManifest } from '../support/manifests.ts';
import { appliesMap, isAlive } from '../support/members.ts';

test('a template that renames a member and retains it reaches a Stack that is suspended', async ({ scene }) => {
  const team = await scene.tenant();
  const templateRef = { name: scene.named('t') };
  const publish = (...resources) => scene.objects.put(templateManifest(templateRef.name, { resources }));
  await publish(appliesMap('${stack.name}-db', {}, { name: 'db' }), appliesMap('cache'));
  await team.stack('app', { templateRef });
  await team.ready('app');
  await team.stack('app', { templateRef, suspend: true });
  await scene.settled();
  await publish(appliesMap('${stack.name}-db', {}, { name: 'database', deletionPolicy: 'Retain' }));
  await team.expect('Stack/app', ({ status }) => status.inventory.some((entry) => entry.deletionPolicy === 'Retain'));
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect([await isAlive(team, 'ConfigMap/app-db'), await isAlive(team, 'ConfigMap/cache')]).toEqual([true, false]);
});

test('teardown keeps what a renamed and retained member may want, if its name cannot be told', async ({ scene }) => {
  const team = await scene.tenant();
  const disks = (fields) => appliesMap('${each.value}', {}, { forEach: "['a', 'b']", ...fields });
  await team.stack('app', { resources: [disks({ name: 'disks' }), appliesMap('cache')] });
  await team.ready('app');
  await team.stack('app', {
    imports: [{ name: 'absent' }],
    resources: [disks({ name: 'volumes', deletionPolicy: 'Retain' }), appliesMap('cache')],
  });
  await team.reason('app', 'ImportUnavailable');
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.list('ConfigMap')).map(({ metadata }) => metadata.name)).toEqual(['a', 'b']);
});

test('teardown keeps what moved into a retained member that was Ready under an earlier spec', async ({ scene }) => {
  const team = await scene.tenant();
  const each = (name, forEach, fields = {}) => appliesMap('${each.value}', {}, { name, forEach, ...fields });
  await team.stack('app', {
    resources: [each('disks', "['a']"), appliesMap('b', {}, { name: 'cache' }), each('volumes', "['c']")],
  });
  await team.ready('app');
  await team.stack('app', {
    suspend: true,
    resources: [
      appliesMap('d', {}, { name: 'cache' }),
      each('volumes', "['a', 'b', 'c']", { deletionPolicy: 'Retain' }),
    ],
  });
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.list('ConfigMap')).map(({ metadata }) => metadata.name)).toEqual(['a', 'b', 'c']);
});

test('teardown keeps what left a forEach or an excluded member for a retained one that has not run', async ({
  scene,
}) => {
  const team = await scene.tenant();
  const many = (forEach) => appliesMap('${each.value}', {}, { name: 'many', forEach });
  await team.stack('app', { resources: [many(['one', 'two']), appliesMap('three')] });
  await team.ready('app');
  const keep = (name) => appliesMap(name, {}, { name: `keep_${name}`, deletionPolicy: 'Retain' });
  await team.stack('app', {
    suspend: true,
    resources: [many(['two']), appliesMap('three', {}, { when: false }), keep('one'), keep('three')],
  });
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.list('ConfigMap')).map(({ metadata }) => metadata.name)).toEqual(['one', 'three']);
});
