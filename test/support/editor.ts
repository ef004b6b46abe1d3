import assert from 'node:assert/strict';
import { eventually } from '../../tools/cluster/eventually.ts';
import { RBAC_VERSION, type Tenant } from '../../tools/cluster/tenant.ts';
import type { Scene } from './scene.ts';
import { signIn } from './sign-in.ts';

/** Binds one of the cluster's roles to an account of the tenant, in its namespace alone. */
export async function bindRole({ cluster }: Scene, tenant: Tenant, role: string, account: string): Promise<void> {
  await tenant.put({
    apiVersion: RBAC_VERSION,
    kind: 'RoleBinding',
    metadata: { name: `${account}-${role}` },
    roleRef: { kind: 'ClusterRole', name: role },
    subjects: [{ kind: 'ServiceAccount', name: account, namespace: tenant.name }],
  });
  const user = `system:serviceaccount:${tenant.name}:${account}`;
  const resourceAttributes = { verb: 'get', group: 'stackwire.dev', resource: 'stacks', namespace: tenant.name };
  const review = {
    path: '/apis/authorization.k8s.io/v1/subjectaccessreviews',
    body: { spec: { user, resourceAttributes } },
  };
  await eventually(async () => assert((await cluster.objects.request({ verb: 'create', ...review })).status.allowed));
}

/** The environment of a new user who has `edit`, or another role, in the tenant's namespace and nothing else. */
export async function signInWithRole(scene: Scene, tenant: Tenant, role = 'edit'): Promise<{ KUBECONFIG: string }> {
  const env = await signIn(scene.cluster, tenant, []);
  await bindRole(scene, tenant, role, 'person');
  return env;
}
