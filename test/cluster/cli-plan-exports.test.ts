import { GROUP } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { stackManifest, templateManifest } from '../support/manifests.ts';
import { readsMap } from '../support/members.ts';
import { asAccount, plan } from '../support/plan.ts';

/** The fields of Outputs that would change if the Stack "app" had this spec, as `output field`. */
async function planned(scene, team, spec, ...flags) {
  const { changes } = (await plan(scene, team, [stackManifest('app', spec)], ...flags)).of('app');
  return changes.flatMap(({ name, fields }) => fields.map(({ field }) => `${name} ${field.split(/[.[]/)[0]}`));
}

const exporting = (namespaces, more = {}) => ({
  outputs: [{ name: 'db', secretValues: { password: 'x' }, exportTo: { namespaces } }],
  ...more,
});

test("plan does not export the last secret values of a Stack's former account", async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', exporting([]));
  await team.ready('app');
  await team.put({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'blind' } });
  const rules = [
    { apiGroups: [GROUP], resources: ['*'], verbs: ['*'] },
    { apiGroups: [''], resources: ['serviceaccounts'], verbs: ['impersonate'] },
  ];
  await team.grant(rules, `system:serviceaccount:${team.name}:blind`);

  for (const flags of [[], await asAccount(scene, team, 'blind')]) {
    const widened = (more) => planned(scene, team, exporting(['*'], { suspend: true, ...more }), ...flags);
    expect(await widened({})).toEqual(['db exportTo']);
    expect(await widened({ serviceAccountName: 'weak' })).toEqual([]);
  }
});

test('with refused params, plan shows Outputs that stop being Ready, and no wider export', async ({ scene }) => {
  const team = await scene.tenant();
  const templateRef = { name: scene.named('db') };
  const properties = { to: { type: 'string', enum: ['shop'] } };
  const outputs = [...exporting('${params.to}').outputs, { name: 'extra', when: "params.to == 'shop'" }];
  await scene.objects.put(templateManifest(templateRef.name, { paramsSchema: { properties }, outputs }));
  await team.stack('app', { templateRef, params: { to: 'shop' } });
  await team.ready('app');
  expect((await planned(scene, team, { templateRef, params: { to: '*' } })).sort()).toEqual([
    'db ready',
    'extra ready',
  ]);
});

test("plan leaves the readiness of a suspended Stack's Output as it is", async ({ scene }) => {
  const team = await scene.tenant();
  const spec = { resources: [readsMap('source')], outputs: [{ name: 'db', values: '${source.data}' }] };
  await team.configMap('source', { v: '1' });
  await team.stack('app', spec);
  await team.ready('app');
  await team.delete('ConfigMap/source');
  await team.reason('app', 'WaitingForObject');
  expect(await planned(scene, team, { ...spec, suspend: true })).toEqual([]);
});
