import { API_VERSION } from '@stackwire/api';
import { LIMITS } from '@stackwire/expr';
import { expect, test } from '../support/harness.ts';
import { applies, appliesMap, stack } from '../support/members.ts';
import { hasReason, WebApps } from '../support/own-kinds.ts';

const importer = { imports: [{ name: 'facts' }], resources: [appliesMap('copy', { v: '$${facts.v}' })] };
const facts = { name: 'facts', values: { v: 'one' } };

async function expectCleanTeardown(team, name) {
  await team.delete(`Stack/${name}`);
  await team.gone(`Stack/${name}`);
  for (const kind of ['Stack', 'Output', 'ConfigMap']) expect(await team.list(kind)).toEqual([]);
}

test("a nested Stack may import its parent's Output, and does not keep its parent from going", async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('parent', { resources: [applies(stack('child', importer))], outputs: [facts] });
  await team.ready('parent');
  expect((await team.get('ConfigMap/copy')).data).toEqual({ v: 'one' });
  await expectCleanTeardown(team, 'parent');
});

test('a parent is not Ready before its nested Stack is', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('parent', { resources: [applies(stack('child', importer))] });
  await team.reason('child', 'ImportUnavailable');
  await team.reason('parent', 'WaitingForReady', 'child');
  await team.stack('late', { outputs: [facts] });
  await team.ready('parent');
});

test('nested Stacks go in the order of their imports, whatever their layers', async ({ scene }) => {
  const team = await scene.tenant();
  const deepImporter = { resources: [applies(stack('importer', { imports: importer.imports }))] };
  await team.stack('parent', {
    resources: [
      appliesMap('settings'),
      applies(stack('producer', { outputs: [facts] }), { dependsOn: ['settings'] }),
      applies(stack('middle', deepImporter)),
    ],
  });
  await team.ready('parent');
  await expectCleanTeardown(team, 'parent');
});

test('a template that applies itself stops at the depth limit, and can be deleted', async ({ scene }) => {
  const team = await scene.tenant();
  const templateRef = { name: scene.named('mirror') };
  const spec = { resources: [applies(stack('${stack.name}x', { templateRef }), { name: 'next' })] };
  await scene.objects.put({ apiVersion: API_VERSION, kind: 'StackTemplate', metadata: templateRef, spec });
  await team.stack('x', { templateRef });
  await team.reason('x'.repeat(LIMITS.nestedStacks + 1), 'LimitExceeded', 'nested');
  expect(await team.list('Stack')).toHaveLength(LIMITS.nestedStacks + 1);
  await expectCleanTeardown(team, 'x');
});

test('a Stack cannot adopt itself or its parent', async ({ scene }) => {
  const team = await scene.tenant();
  const usurper = { resources: [applies(stack('parent', {}), { adopt: true })] };
  await team.stack('parent', usurper);
  await team.reason('parent', 'Conflict', 'is this Stack');
  await team.stack('parent', { resources: [applies(stack('child', usurper))] });
  await team.reason('child', 'Conflict', 'nested in');
  await expectCleanTeardown(team, 'parent');
});

test('a member instance counts towards the depth limit', async ({ scene }) => {
  const [team, apps] = [await scene.tenant(), new WebApps(scene)];
  await apps.serve({ resources: [applies(apps.instance('${stack.name}x'), { name: 'next' })] }, { status: {} });
  await team.put(apps.instance('x'));
  await team.reason(`${'x'.repeat(LIMITS.nestedStacks + 2)}.webapp`, 'LimitExceeded', 'nested');
  expect(await team.list('Stack')).toHaveLength(LIMITS.nestedStacks + 2);
  await team.delete(apps.ref('x'));
  await team.gone(apps.ref('x'));
  expect(await team.list('Stack')).toEqual([]);
});

test('a member instance cannot be that of the Stack itself', async ({ scene }) => {
  const [team, apps] = [await scene.tenant(), new WebApps(scene)];
  await apps.serve({ resources: [applies(apps.instance('shop'), { adopt: true })] }, { status: {} });
  await team.put(apps.instance('shop'));
  await team.reason('shop.webapp', 'Conflict', 'is this Stack');
  await team.delete(apps.ref('shop'));
  await team.gone(apps.ref('shop'));
});

test("a member instance, adopted too, may import its parent's Output and lets the parent go", async ({ scene }) => {
  const [team, apps] = await Promise.all([scene.tenant(), new WebApps(scene).serve({ imports: [{ name: 'facts' }] })]);
  await team.put(apps.instance('shop'));
  await hasReason(team, apps.ref('shop'), 'ImportUnavailable');
  await team.stack('parent', {
    resources: [appliesMap('first', {}), applies(apps.instance('shop'), { adopt: true })],
    outputs: [{ ...facts, dependsOn: ['first'] }],
  });
  await team.ready('parent');
  await expectCleanTeardown(team, 'parent');
});
