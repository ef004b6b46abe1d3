import { HOLDS_RETAINED } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { applies, configMap, isAlive, namespace } from '../support/members.ts';

const RBAC = 'rbac.authorization.k8s.io';

const isAnnotated = ({ metadata }) => metadata.annotations?.[HOLDS_RETAINED] !== undefined;
const retainedIn = (space) => applies(configMap('disk', {}, { namespace: space }), { deletionPolicy: 'Retain' });

test.for(['kubectl apply', 'the manifest of a Stack'])(
  'adoption leaves the annotation that %s put on a Namespace',
  async (author, { scene }) => {
    const team = await scene.tenant();
    await team.grantClusterWide();
    const space = scene.named('space');
    const annotated = { ...namespace(space), metadata: { name: space, annotations: { [HOLDS_RETAINED]: 'true' } } };
    const takeUpAndDelete = async (name, member) => {
      await team.stack(name, { resources: [member] });
      await team.ready(name);
      await team.delete(`Stack/${name}`);
      await team.gone(`Stack/${name}`);
    };
    if (author === 'kubectl apply') await scene.cluster.kubectl(['apply', '-f', '-'], JSON.stringify(annotated));
    else await takeUpAndDelete('first', applies(annotated));
    await takeUpAndDelete('heir', applies(namespace(space), { adopt: true }));
    expect(await isAlive(team, `Namespace/${space}`)).toBe(true);
  },
);

test.for(['its own', 'another'])(
  'a Namespace is annotated as soon as %s Stack lets a retained member go',
  async (whose, { scene }) => {
    const team = await scene.tenant();
    await team.grantClusterWide();
    const space = scene.named('space');
    const container = applies(namespace(space));
    const [name, others] = whose === 'another' ? ['db', []] : ['platform', [container]];
    await team.stack('platform', { resources: [container] });
    await team.ready('platform');
    await team.stack(name, { resources: [...others, retainedIn(space)] });
    await team.ready(name);
    await scene.settled();
    await team.stack(name, { resources: others });
    await team.expect(`Namespace/${space}`, isAnnotated);
    await scene.settled();
  },
);

test('teardown annotates a Namespace before it deletes the binding that lets it', async ({ scene }) => {
  const [team, guest] = await scene.tenants('team', 'guest');
  const [space, role] = [scene.named('space'), scene.named('namespaces')];
  const rbac = (kind, name, fields) => ({ apiVersion: `${RBAC}/v1`, kind, metadata: { name }, ...fields });
  const binding = (name) =>
    rbac('ClusterRoleBinding', name, {
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
      subjects: [{ kind: 'ServiceAccount', namespace: team.name, name: 'stackwire' }],
    });
  const binder = scene.named('binder');
  const allows = (name, group, resources) =>
    rbac('ClusterRole', name, { rules: [{ apiGroups: [group], resources, verbs: ['*'] }] });
  await scene.objects.put(allows(role, '', ['namespaces']));
  await scene.objects.put(allows(binder, RBAC, ['clusterroles', 'clusterrolebindings']));
  await scene.objects.put(binding(binder));
  await guest.grantClusterWide();
  await team.stack('platform', {
    resources: [applies(binding(role), { name: 'rights' }), applies(namespace(space), { dependsOn: ['rights'] })],
  });
  await team.ready('platform');
  await guest.stack('db', { resources: [retainedIn(space)] });
  await guest.ready('db');

  await team.delete('Stack/platform');
  await team.gone('Stack/platform');
  await team.expect(`Namespace/${space}`, isAnnotated);
  expect(await team.find(`ClusterRoleBinding/${role}`)).toBeNull();
});
