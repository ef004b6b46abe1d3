import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../../tools/cluster/eventually.ts';
import type { Live, Yaml } from '../../tools/cluster/objects.ts';
import type { RunResult } from '../../tools/cluster/run.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { RBAC_VERSION, type Tenant } from '../../tools/cluster/tenant.ts';
import { fileOf } from './manifests.ts';
import type { Scene } from './scene.ts';

export function planText(scene: Scene, tenant: Tenant, documents: Yaml[], ...flags: string[]): Promise<RunResult> {
  const files = documents.length > 0 ? ['-f', '-'] : [];
  return scene.cli(['plan', ...files, '-n', tenant.name, ...flags], { input: fileOf(...documents) });
}

/** The change set, with the exit `code`. `of(name)` is one Stack of it, and `lines(name)` that Stack's changes. */
export async function plan(scene: Scene, tenant: Tenant, documents: Yaml[], ...flags: string[]): Promise<Live> {
  const { code, stdout, stderr } = await planText(scene, tenant, documents, '-o', 'json', ...flags);
  expect(stderr).toBe('');
  const set = JSON.parse(stdout);
  const of = (name: string): Live => set.stacks.find(({ stack }: Live) => stack.endsWith(`/${name}`));
  const line = ({ field, before, after }: Live): string => `${field}: ${before} -> ${after}`;
  const lines = (stack: string): string[] =>
    of(stack).changes.flatMap(({ action, kind, name, fields }: Live) => [
      `${action} ${kind} ${name}`,
      ...(action === 'create' ? [] : fields.map(line)),
    ]);
  return { code, stdout, ...set, of, lines };
}

/** The flags with which a command acts as a ServiceAccount. */
export async function asAccount(scene: Scene, tenant: Tenant, account = 'stackwire'): Promise<string[]> {
  const file = join(temporaryFolder(), 'config');
  writeFileSync(file, scene.cluster.kubeconfigText(await scene.cluster.tokenOf(tenant.name, account)));
  return ['--kubeconfig', file];
}

/** The same, for someone who has one of Kubernetes' own roles in the tenant's namespace, and nothing else. */
export async function asRole(scene: Scene, tenant: Tenant, name: 'edit' | 'view'): Promise<string[]> {
  const subjects = [{ kind: 'ServiceAccount', name, namespace: tenant.name }];
  const roleRef = { kind: 'ClusterRole', name };
  await tenant.put([
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } },
    { apiVersion: RBAC_VERSION, kind: 'RoleBinding', metadata: { name }, roleRef, subjects },
  ]);
  await eventually(() => tenant.as(`system:serviceaccount:${tenant.name}:${name}`).list('Stack'));
  return asAccount(scene, tenant, name);
}
