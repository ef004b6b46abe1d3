import assert from 'node:assert/strict';
import { run } from '../../tools/cluster/run.ts';
import { eventually, expect, test } from '../support/harness.ts';
import { applies, appliesMap, configMap } from '../support/members.ts';

const apiVersion = 'admissionregistration.k8s.io/v1';

/** Has the API server warn of each write of a ConfigMap or Secret in the namespace, quoting its key `a`. */
async function warnOfWrites(scene, team) {
  const metadata = { name: scene.named('quotes') };
  const resourceRules = [
    { operations: ['CREATE', 'UPDATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps', 'secrets'] },
  ];
  const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': team.name } };
  const validations = [{ expression: 'false', messageExpression: `'déjà "vu", ' + object.data.a` }];
  await scene.objects.put({
    apiVersion,
    kind: 'ValidatingAdmissionPolicy',
    metadata,
    spec: { matchConstraints: { resourceRules, namespaceSelector }, validations },
  });
  const spec = { policyName: metadata.name, validationActions: ['Warn'] };
  await scene.objects.put({ apiVersion, kind: 'ValidatingAdmissionPolicyBinding', metadata, spec });
  return eventually(async () => {
    const input = JSON.stringify(configMap('probe', { a: 'plain' }));
    const args = ['create', '--dry-run=server', '-n', team.name, '-f', '-'];
    const { stderr } = await run('kubectl', args, { input, env: scene.cluster.env });
    assert.match(stderr, /déjà "vu", plain/);
    return stderr.replace('Warning: ', '').trim();
  });
}

const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { a: 'hunter2' } };
const resources = [appliesMap('one', { a: 'plain' }), appliesMap('two', { a: 'plain' }), applies(secret)];

test('the CLI prints what kubectl prints of a warning, once, but not one about a Secret', async ({ scene }) => {
  const team = await scene.tenant();
  const warning = await warnOfWrites(scene, team);
  const stack = { apiVersion: 'stackwire.dev/v1alpha1', kind: 'Stack', metadata: { name: 'app' }, spec: { resources } };
  const { stderr } = await scene.cli(['plan', '-n', team.name, '-f', '-'], { input: JSON.stringify(stack) });
  expect(stderr.trim().split('\n').toSorted()).toEqual([
    `warning: ${warning}`,
    expect.stringMatching(`^warning: a warning about Secret ${team.name}.* is left out`),
  ]);
});

test('the controller logs a warning once for each object and text, but not what it says of a Secret', async ({
  scene,
}) => {
  const team = await scene.tenant();
  await warnOfWrites(scene, team);
  for (const data of [{ a: 'first' }, { a: 'first', b: 'more' }, { a: 'second' }]) {
    await team.stack('app', {
      resources: [appliesMap('one', data), appliesMap('two', { a: 'first' }), applies(secret)],
    });
    await team.ready('app');
  }
  const logged = (name) =>
    scene.controller
      .log()
      .split('\n')
      .filter((line) => line.includes('the API server warns') && line.includes(`${team.name}/${name}`));
  await eventually(async () => {
    expect(logged('one')).toEqual([expect.stringContaining('first'), expect.stringContaining('second')]);
  });
  expect([logged('two').length, logged('key').length]).toEqual([1, 1]);
  expect(logged('key')[0]).not.toContain('hunter2');
});
