import { API_VERSION, GROUP } from '@stackwire/api';
import { SYSTEM_NAMESPACE } from '../../tools/cluster/cluster.ts';
import { eventually, expect, test } from '../support/harness.ts';
import { RBAC_VERSION } from '../../tools/cluster/tenant.ts';

const rule = (group, resource, verb, ...resourceNames) => ({
  apiGroups: [group],
  resources: [resource],
  verbs: [verb],
  ...(resourceNames.length > 0 && { resourceNames }),
});
const WRITE_ALL = rule(GROUP, '*', 'patch');
const impersonate = (account) => rule('', 'serviceaccounts', 'impersonate', account);
const useAccount = (account) => rule('', 'serviceaccounts', 'use', account);
const useTemplate = (name) => rule(GROUP, 'stacktemplates', 'use', name);

const object = (kind, spec) => ({ apiVersion: API_VERSION, kind, metadata: { name: 'app' }, spec });
const inline = (serviceAccountName) => object('Stack', { serviceAccountName });
const templated = (serviceAccountName, name) => object('Stack', { serviceAccountName, templateRef: { name } });

/** A namespace, and a user who may write Stackwire's kinds there and has these rights besides. */
async function setUp(scene, ...rules) {
  const team = await scene.tenant();
  await team.grant([WRITE_ALL, rule(GROUP, '*', 'create'), ...rules], 'dana');
  return { team, dana: team.as('dana') };
}

test('writing a Stack takes the right to impersonate its account', async ({ scene }) => {
  const { team, dana } = await setUp(scene, impersonate('mine'));
  await expect(dana.put(inline('theirs'))).rejects.toThrow(
    `dana may not impersonate the ServiceAccount ${team.name}/theirs`,
  );
  await expect(dana.put(inline(undefined))).rejects.toThrow(`${team.name}/stackwire`);
  await dana.put(inline('mine'));
  await expect(dana.put(inline('theirs'))).rejects.toThrow('may not impersonate');
});

test("someone else's Stack may be labelled, but not edited, taken over or given a status", async ({ scene }) => {
  const { team, dana } = await setUp(scene, impersonate('mine'));
  await team.put(inline('theirs'));
  await dana.patch('Stack/app', { metadata: { labels: { a: 'b' }, annotations: { c: 'd' } } });
  for (const spec of [{ params: { a: 1 } }, { suspend: true }, { serviceAccountName: 'mine' }]) {
    await expect(dana.patch('Stack/app', { spec })).rejects.toThrow(`${team.name}/theirs`);
  }
  await expect(dana.setStatus('Stack/app', { inventory: [] })).rejects.toThrow(`${team.name}/theirs`);
});

test('use on a template and an account runs that template as that account, and nothing else', async ({ scene }) => {
  const { dana } = await setUp(scene, useAccount('deployer'), useTemplate('web-v1'), useTemplate('web-v2'));
  await dana.put(templated('deployer', 'web-v1'));
  await dana.put(templated('deployer', 'web-v2'));
  await dana.patch('Stack/app', { spec: { params: { replicas: 2 } } });

  await expect(dana.put(templated('deployer', 'root'))).rejects.toThrow(
    'use on both that account and the StackTemplate root',
  );
  await expect(dana.put(templated('root', 'web-v1'))).rejects.toThrow('may not impersonate');
  await expect(dana.patch('Stack/app', { spec: { templateRef: null } })).rejects.toThrow('may not impersonate');
  await expect(dana.setStatus('Stack/app', { inventory: [] })).rejects.toThrow('may not impersonate');
});

test("use does not replace an account's own Stack with a template, which would prune its objects", async ({
  scene,
}) => {
  const { team, dana } = await setUp(scene, useAccount('deployer'), useTemplate('web'));
  await team.put(inline('deployer'));
  await expect(dana.put(templated('deployer', 'web'))).rejects.toThrow('has run as until now');
});

test('use of a template in one namespace is no use in another', async ({ scene }) => {
  const { dana } = await setUp(scene, useAccount('deployer'));
  await (await scene.tenant('other')).grant([useTemplate('web')], 'dana');
  await expect(dana.put(templated('deployer', 'web'))).rejects.toThrow('may not impersonate');
});

test("not even an admin runs a Stack as the controller's account", async ({ scene }) => {
  await expect(scene.objects.in(SYSTEM_NAMESPACE).put(inline(undefined))).rejects.toThrow("controller's own");
});

test('any write of an Output that names a Secret takes the right to get that Secret', async ({ scene }) => {
  const { team, dana } = await setUp(scene, rule('', 'secrets', 'get', 'mine'));
  const naming = (name) => object('Output', { secretRef: { name, keys: ['password'] } });
  const refusal = `dana may not get the Secret ${team.name}/theirs`;
  await dana.put(object('Output', { values: { a: 1 } }));
  await dana.put(naming('mine'));
  await expect(dana.put(naming('theirs'))).rejects.toThrow(refusal);

  await team.put(naming('theirs'));
  for (const patch of [
    { spec: { exportTo: { namespaces: ['*'] } } },
    { spec: { secretRef: { keys: ['password', 'token'] } } },
    { metadata: { annotations: { 'stackwire.dev/stack': `${team.name}/danas` } } },
  ]) {
    await expect(dana.patch('Output/app', patch)).rejects.toThrow(refusal);
  }
});

test('view reads; edit and admin write Stacks and Outputs, but no status and no templates', async ({ scene }) => {
  const team = await scene.tenant();
  const asked = ['list stacks', 'create stacks', 'delete outputs', 'patch stacks/status', 'use stacktemplates'];
  async function allowed(user, question) {
    const [verb, resource, subresource] = question.split(/[ /]/);
    const body = {
      spec: { user, resourceAttributes: { group: GROUP, namespace: team.name, verb, resource, subresource } },
    };
    const path = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
    return (await team.request({ verb: 'create', path, body })).status.allowed;
  }
  for (const [name, expected] of Object.entries({
    view: [true, false, false, false, false],
    edit: [true, true, true, false, false],
    admin: [true, true, true, false, false],
  })) {
    const binding = { roleRef: { kind: 'ClusterRole', name }, subjects: [{ kind: 'User', name }] };
    await team.put({ apiVersion: RBAC_VERSION, kind: 'RoleBinding', metadata: { name }, ...binding });
    await eventually(async () => expect(await Promise.all(asked.map((what) => allowed(name, what)))).toEqual(expected));
  }
});

test('a protected Stack is deleted neither by name nor with its collection, until the field is off', async ({
  scene,
}) => {
  const team = await scene.tenant();
  await team.stack('app', { deletionProtection: true });
  const refusal = `the Stack ${team.name}/app has spec.deletionProtection`;
  const path = `/apis/${API_VERSION}/namespaces/${team.name}/stacks`;
  await expect(team.delete('Stack/app')).rejects.toThrow(refusal);
  await expect(team.request({ verb: 'delete', path })).rejects.toThrow(refusal);
  expect((await team.get('Stack/app')).metadata.deletionTimestamp).toBeUndefined();

  await team.patch('Stack/app', { spec: { deletionProtection: false } });
  await team.request({ verb: 'delete', path });
  await team.gone('Stack/app');
});

test('a protected Stack goes with its namespace', async ({ scene }) => {
  const team = await scene.tenant();
  await team.stack('app', { deletionProtection: true });
  await team.ready('app');
  await scene.objects.delete(`Namespace/${team.name}`);
  await team.gone('Stack/app');
});
