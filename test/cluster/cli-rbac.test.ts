import { expect, test } from '../support/harness.ts';
import { appliedConfigMap, fileOf, stackManifest } from '../support/manifests.ts';
import { applies, configMap, inventoryOf, namespace } from '../support/members.ts';
import { documentsOf } from '../../tools/cluster/objects.ts';

async function rbac(scene, tenant, ...documents) {
  const { code, stdout, stderr } = await scene.cli(['rbac', '-f', '-', '-n', tenant.name], {
    input: fileOf(...documents),
  });
  expect(code, stderr).toBe(0);
  const objects = documentsOf(stdout);
  const rules = objects.flatMap(({ metadata, rules = [] }) =>
    rules.map(({ verbs, resources, resourceNames = ['*'] }) => {
      return `${metadata.namespace?.replace(`${scene.id}-`, '') ?? 'cluster'}: ${verbs.join()} ${resources[0]} ${resourceNames.join()}`;
    }),
  );
  return { objects, rules, stderr };
}

test('the rights that rbac prints are the least, and carry a Stack from creation to teardown', async ({ scene }) => {
  const [team, other] = await Promise.all([scene.tenant('team', []), scene.tenant('other', [])]);
  await other.configMap('source', { v: '1' });
  await team.configMap('theirs', { own: '1' });
  const rbacVersion = 'rbac.authorization.k8s.io/v1';
  const spec = (password) => ({
    serviceAccountName: 'least',
    params: { names: ['a', 'b'] },
    resources: [
      { name: 'source', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'source', namespace: other.name } },
      { name: 'nodes', list: { apiVersion: 'v1', kind: 'Node' } },
      { name: 'many', forEach: 'params.names', apply: appliedConfigMap('${each.value}', {}).apply },
      {
        name: 'account',
        apply: { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'made-${source.data.v}' } },
      },
      { name: 'extra', patch: appliedConfigMap('theirs', { added: '1' }).apply },
      appliedConfigMap('kept', {}, { deletionPolicy: 'Retain' }),
      appliedConfigMap('never', {}, { when: 'size(params.names) > 5' }),
      {
        name: 'secret',
        recreate: true,
        generate: { token: {} },
        apply: { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, immutable: true, stringData: { password } },
      },
      {
        name: 'role',
        apply: {
          apiVersion: rbacVersion,
          kind: 'Role',
          metadata: { name: 'r' },
          rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }],
        },
      },
      {
        name: 'binding',
        apply: {
          apiVersion: rbacVersion,
          kind: 'RoleBinding',
          metadata: { name: 'r' },
          roleRef: { kind: 'Role', name: 'r' },
        },
        dependsOn: ['role'],
      },
      {
        name: 'child',
        apply: stackManifest('child', { serviceAccountName: 'inner', resources: [appliedConfigMap('inner', {})] }),
      },
    ],
  });
  const { objects, rules } = await rbac(scene, team, stackManifest('app', spec('one')));
  expect(rules).toEqual([
    'cluster: list nodes *',
    'other: get configmaps source',
    'team: get,create,patch,delete configmaps a,b',
    'team: get,create,patch configmaps kept',
    'team: get,patch configmaps theirs',
    'team: create secrets *',
    'team: get,patch,delete secrets s,s-recreating',
    'team: get,create,patch,delete serviceaccounts *',
    'team: impersonate serviceaccounts inner',
    'team: get,create,patch,delete rolebindings r',
    'team: get,create,patch,delete,bind,escalate roles r',
    'team: get,create,patch,delete stacks child',
    'team: get,create,patch,delete configmaps inner',
  ]);
  for (const { metadata } of objects) {
    expect(metadata.annotations).toEqual({
      'helm.sh/resource-policy': 'keep',
      'kustomize.toolkit.fluxcd.io/prune': 'disabled',
      'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
    });
  }

  await scene.objects.put(objects);
  for (const password of ['one', 'two']) {
    await team.stack('app', spec(password));
    await team.ready('app');
  }
  await team.delete('Stack/app');
  await team.gone('Stack/app');
  expect((await team.list('ConfigMap')).map(({ metadata }) => metadata.name)).toEqual(['kept', 'theirs']);
  expect(await team.list('Secret')).toEqual([]);
});

test('rbac keeps the right to prune what a Stack has made, and to read secret values that it imports', async ({
  scene,
}) => {
  const team = await scene.tenant();
  await team.stack('db', { outputs: [{ name: 'db', secretValues: { a: 'b' } }] });
  await team.stack('app', { resources: [appliedConfigMap('old', {})] });
  await Promise.all([team.ready('app'), team.ready('db')]);
  const { rules } = await rbac(scene, team, stackManifest('app', { imports: [{ name: 'db' }] }));
  expect(rules).toEqual(['team: get,delete configmaps old', 'team: get secrets *']);
});

test.for([
  ['Delete', 'get,patch,delete'],
  ['Retain', 'get,patch'],
])(
  'rbac keeps the right to let go of a %s Namespace with a retained object',
  async ([deletionPolicy, verbs], { scene }) => {
    const team = await scene.tenant('team', []);
    const space = scene.named('space');
    const resources = [
      applies(namespace(space), { name: 'space', deletionPolicy }),
      applies(configMap('guest', {}, { namespace: space }), { deletionPolicy: 'Retain', dependsOn: ['space'] }),
    ];
    await scene.objects.put((await rbac(scene, team, stackManifest('app', { resources }))).objects);
    await team.stack('app', { resources });
    await team.ready('app');

    const { objects, rules } = await rbac(scene, team, stackManifest('app', {}));
    expect(rules).toEqual([`cluster: ${verbs} namespaces ${space}`]);
    await scene.objects.put(objects);
    await team.stack('app', {});
    expect(inventoryOf(await team.ready('app'))).toEqual([]);
  },
);

test('rbac grants nothing where an expression hides the kind or the namespace, and says so', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = `
    imports: [{name: up, namespace: elsewhere}]
    resources:
      - {name: kind, read: {apiVersion: v1, kind: "\${up.kind}", name: a}}
      - {name: place, read: {apiVersion: v1, kind: Secret, name: a, namespace: "\${up.namespace}"}}
      - {name: absent, read: {apiVersion: example.com/v1, kind: Nothing, name: a}}
  `;
  const { rules, stderr } = await rbac(scene, team, stackManifest('app', spec));
  expect(rules).toEqual([]);
  expect(stderr).toMatch(
    /"kind": its kind comes from an expression.*\n.*"place": the namespace .*\n.*"absent": the cluster does not serve/,
  );
});

test('check --live finds misspelt fields and kinds by the schemas of the cluster', async ({ scene }) => {
  const input = `apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: app}
spec:
  resources:
    - {name: svc, read: {apiVersion: v1, kind: Service, name: a}, readyWhen: self.spec.tpye == 'x'}
    - {name: typo, read: {apiVersion: v1, kind: ConfigMpa, name: a}}
    - {name: web, apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replcas: 1}}}
    - {name: fine, value: "\${has(svc.spec.newField) ? svc.spec.newField : svc.metadata.labels.any}"}
    - {name: ip, value: "\${svc.spec.clusterIp}"}
`;
  expect((await scene.cli(['check', '-f', '-'], { input })).code).toBe(1);
  const { code, stdout } = await scene.cli(['check', '--live', '-f', '-', '-o', 'json'], { input });
  expect(code).toBe(1);
  expect(
    JSON.parse(stdout).faults.map(({ line, column, message }) => [line, column, /"(\w+)"\?$/.exec(message)?.[1]]),
  ).toEqual([
    [6, 88, 'type'],
    [7, 49, 'ConfigMap'],
    [8, 94, 'replicas'],
    [10, 37, 'clusterIP'],
  ]);
});

test('rbac lets a Stack apply an admission policy with parameters, and fill a namespace that it makes', async ({
  scene,
}) => {
  const team = await scene.tenant('team', []);
  const spec = `
    resources:
      - {name: ns, apply: {apiVersion: v1, kind: Namespace, metadata: {name: ${scene.named('made')}}}}
      - {name: rules, apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: rules, namespace: "\${ns.metadata.name}"}}}
      - name: policy
        apply:
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicy
          metadata: {name: ${scene.id}}
          spec:
            paramKind: {apiVersion: v1, kind: ConfigMap}
            matchConstraints: {resourceRules: [{apiGroups: [none.example.com], apiVersions: [v1], resources: [none], operations: [CREATE]}]}
            validations: [{expression: 'true'}]
      - name: binding
        apply:
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicyBinding
          metadata: {name: ${scene.id}}
          spec:
            policyName: \${policy.metadata.name}
            paramRef: {name: "\${rules.metadata.name}", namespace: "\${rules.metadata.namespace}", parameterNotFoundAction: Allow}
            validationActions: [Warn]
  `;
  const { objects, stderr } = await rbac(scene, team, stackManifest('app', spec));
  expect(stderr).toMatch(/^warning: .* granted cluster-wide\n$/);
  await scene.objects.put(objects);
  await team.stack('app', spec);
  await team.ready('app');
});

test('rbac never grants cluster-wide a right that hands out other rights', async ({ scene }) => {
  const team = await scene.tenant('team', []);
  const template = scene.named('empty');
  const inMade = (name, kind, rest) => ({
    name,
    apply: { apiVersion: 'rbac.authorization.k8s.io/v1', kind, metadata: { name, namespace: 'made' }, ...rest },
  });
  const stack = (name, spec) => inMade(name, 'Stack', { apiVersion: 'stackwire.dev/v1alpha1', spec });
  const resources = [
    { name: 'ns', apply: { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'made' } } },
    stack('inline', { resources: [] }),
    stack('templated', { templateRef: { name: template } }),
    inMade('role', 'Role', { rules: [] }),
    inMade('binding', 'RoleBinding', { roleRef: { kind: 'ClusterRole', name: 'admin' } }),
  ];
  const { rules, stderr } = await rbac(scene, team, stackManifest('app', { resources }), {
    apiVersion: 'stackwire.dev/v1alpha1',
    kind: 'StackTemplate',
    metadata: { name: template },
    spec: { resources: [] },
  });
  expect(rules).toEqual([
    'cluster: get,create,patch,delete namespaces made',
    'cluster: get,create,patch,delete rolebindings binding',
    'cluster: get,create,patch,delete roles role',
    'cluster: get,create,patch,delete stacks inline,templated',
  ]);
  expect([...stderr.matchAll(/: (\w+ on \w+ \S+) is left out.* namespace made /g)].map(([, right]) => right)).toEqual([
    'impersonate on serviceaccounts stackwire',
    `use on stacktemplates ${template}`,
    'use on serviceaccounts stackwire',
    'escalate on roles role',
    'bind on clusterroles admin',
  ]);
  expect(stderr).not.toContain('escalate lets');
});
