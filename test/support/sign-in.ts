import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cluster } from '../../tools/cluster/cluster.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import type { Rule, Tenant } from '../../tools/cluster/tenant.ts';

/** A new user who may do only what `rules` say in the tenant's namespace, which is its context's. Gives its environment. */
export async function signIn(
  cluster: Cluster,
  tenant: Tenant,
  rules: Rule[],
  server?: string,
): Promise<{ KUBECONFIG: string }> {
  await tenant.put({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'person' } });
  await tenant.grant(rules, `system:serviceaccount:${tenant.name}:person`);
  const config = JSON.parse(cluster.kubeconfigText(await cluster.tokenOf(tenant.name, 'person'), server));
  config.contexts[0].context.namespace = tenant.name;
  const file = join(temporaryFolder(), 'kubeconfig');
  writeFileSync(file, JSON.stringify(config), { mode: 0o600 });
  return { KUBECONFIG: file };
}

export const VIEWER: Rule[] = [
  { apiGroups: ['stackwire.dev'], resources: ['stacks', 'outputs'], verbs: ['get', 'list', 'watch'] },
];
