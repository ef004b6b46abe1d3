import { isObjectName, type SecretKeyRef } from '@stackwire/api';
import { isRemote, type ObjectRef } from '@stackwire/api/kubernetes';
import { Unknown } from '@stackwire/expr/json';
import type { Backend, Cluster } from '../backend.ts';
import type { CompiledMember } from '../compile/program.ts';
import { plainText } from '../manifest/path-pattern.ts';
import type { Context } from './context.ts';
import { isProblem, Problem } from './outcome.ts';

const FIELD = ['kubeconfigSecretRef', 'name'];

/** The Secret that an import, or one run of a member, goes through. Undefined for the Stack's own cluster. */
export function referenceOf(
  { remote }: Pick<CompiledMember, 'remote'>,
  context: Context,
): SecretKeyRef | undefined | Problem | Unknown {
  if (remote === undefined) return undefined;
  const json = context.renderPublic(remote.name, FIELD);
  if (isProblem(json) || json instanceof Unknown) return json;
  const name = plainText(json ?? undefined) ?? '';
  if (!isObjectName(name)) return context.fail('EvaluationFailed', FIELD, 'must be the name of a Secret');
  return { name, ...(remote.key !== undefined && { key: remote.key }) };
}

/** The cluster in which an object is written. */
export function clusterToWrite(
  backend: Backend,
  { kubeconfigSecretRef }: Pick<ObjectRef, 'kubeconfigSecretRef'>,
): Cluster | Problem | Promise<Cluster | Problem | Unknown> {
  if (kubeconfigSecretRef === undefined) return backend.local;
  if (backend.home !== undefined) return backend.remote(kubeconfigSecretRef);
  const off =
    'writes to other clusters are off: the controller needs --allow-remote-clusters and --allow-remote-writes';
  return new Problem('InvalidSpec', off).at('kubeconfigSecretRef');
}

/** The home that marks the Stack's objects in the cluster of `ref`. Those in its own cluster bear none. */
export function homeIn({ backend }: { backend: Backend }, ref: ObjectRef): string | undefined {
  return isRemote(ref) ? backend.home : undefined;
}
