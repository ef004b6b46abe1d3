import { API_VERSION, DEFAULT_SERVICE_ACCOUNT, keyOf, type Stack, type StackTemplate } from '@stackwire/api';
import { describeRef, groupKindOf, objectAt, type KubeObject } from '@stackwire/api/kubernetes';
import { isJsonObject, parseJson, type JsonObject, type StoredJsonObject } from '@stackwire/expr/json';
import { Problem } from '../evaluate/outcome.ts';
import { stackSuffixOf } from './names.ts';

export function stackKeyOf(instance: KubeObject): string {
  return keyOf(instance) + stackSuffixOf(instance.kind);
}

/** The Stack that is kept for an instance. The rest of its spec, such as `suspend`, is left to people. */
export function stackOfInstance(instance: KubeObject, { metadata, spec }: StackTemplate): Stack {
  const { apiVersion, kind } = instance;
  const { namespace = '', name } = instance.metadata;
  return {
    apiVersion: API_VERSION,
    kind: 'Stack',
    metadata: { namespace, name: name + stackSuffixOf(kind) },
    spec: {
      instanceRef: { apiVersion, kind, name },
      templateRef: { name: metadata.name },
      serviceAccountName: spec.api?.serviceAccountName ?? DEFAULT_SERVICE_ACCOUNT,
      params: objectAt(instance, 'spec') as StoredJsonObject,
    },
  };
}

/** Why the Stack that has the name of this instance's is not its own. No UID counts, since a restore changes those. */
export function foreignStack(stack: Stack, instance: { apiVersion: string; kind: string }): Problem | undefined {
  const { instanceRef } = stack.spec;
  if (instanceRef && groupKindOf(instanceRef) === groupKindOf(instance)) return undefined;
  return new Problem(
    'Conflict',
    `${describeRef({ kind: 'Stack', ...stack.metadata })} exists, and is not kept for this ${instance.kind}`,
    { advice: `delete that Stack, or give the ${instance.kind} another name` },
  );
}

/** The fields of `api.status`, if the Stack has computed them. Its status is a tenant's to write. */
export function instanceFieldsOf({ status }: Stack): JsonObject | undefined {
  try {
    const fields = parseJson(status?.instanceStatus ?? '');
    return isJsonObject(fields) ? fields : undefined;
  } catch {
    return undefined;
  }
}
