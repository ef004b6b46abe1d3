import { isJsonObject, own, Unknown, withUnknownKeys, type Json, type JsonObject } from '@stackwire/expr/json';
import { HOME_MARK, STACK_MARK } from '../names.ts';
import type { ObjectMeta } from '../schema/metadata.ts';

export type KubeObject = JsonObject & { apiVersion: string; kind: string; metadata: ObjectMeta & JsonObject };

/** Names one object. `namespace` is absent for a cluster-scoped kind. */
export interface ObjectRef {
  apiVersion: string;
  kind: string;
  namespace?: string | undefined;
  name: string;
  /** For an object in another cluster: the Secret, in the Stack's namespace, that leads there. */
  kubeconfigSecretRef?: { name: string; key?: string | undefined } | undefined;
}

type Located = Pick<ObjectRef, 'kubeconfigSecretRef'>;

export const isRemote = (ref: Located): boolean => ref.kubeconfigSecretRef !== undefined;

/** Tells the ways into clusters apart. Empty for the Stack's own. Two may still lead to one cluster. */
export function clusterKeyOf({ kubeconfigSecretRef: secret }: Located): string {
  return secret === undefined ? '' : `${secret.name}:${secret.key ?? 'value'}:`;
}

/** The object of the same name in the cluster of `place`. */
export function inClusterOf(
  { kubeconfigSecretRef }: Located,
  { apiVersion, kind, namespace, name }: ObjectRef,
): ObjectRef {
  return { apiVersion, kind, namespace, name, ...(kubeconfigSecretRef && { kubeconfigSecretRef }) };
}

type Typed = Pick<ObjectRef, 'apiVersion' | 'kind'>;

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** `Deployment.apps`, or `Secret` in the core group. */
export function groupKindOf({ apiVersion, kind }: Typed): string {
  const group = groupOf(apiVersion);
  return group === '' ? kind : `${kind}.${group}`;
}

/** What makes two references the same object: the API version plays no part. */
export function identityOf(ref: ObjectRef): string {
  return `${clusterKeyOf(ref)}${groupKindOf(ref)}/${ref.namespace ?? ''}/${ref.name}`;
}

export function refOf({ apiVersion, kind, metadata }: Typed & { metadata: ObjectMeta }): ObjectRef {
  return { apiVersion, kind, namespace: metadata.namespace, name: metadata.name };
}

/** Names the object, and sets no field. */
export function emptyManifest({ apiVersion, kind, namespace, name }: ObjectRef): KubeObject {
  return { apiVersion, kind, metadata: { name, ...(namespace !== undefined && { namespace }) } };
}

/** `ConfigMap shop/web-env`, for messages. */
export function describeRef(ref: Omit<ObjectRef, 'apiVersion'>): string {
  const { kind, namespace, name } = ref;
  return `${kind} ${namespace === undefined ? name : `${namespace}/${name}`}${describeCluster(ref)}`;
}

/** What follows the name of an object in another cluster. */
export function describeCluster({ kubeconfigSecretRef: secret }: Located): string {
  return secret === undefined ? '' : ` in the cluster of Secret ${secret.name}`;
}

/** The `namespace/name` of the Stack that the object says it belongs to, if that is in `home`: by default, the object's own cluster. */
export function markOf({ metadata: { annotations } }: { metadata: ObjectMeta }, home?: string): string | undefined {
  return annotations?.[HOME_MARK] === home ? annotations?.[STACK_MARK] : undefined;
}

export function withMark(object: KubeObject, stack: string, home?: string): KubeObject {
  const { [HOME_MARK]: _, ...given } = objectAt(object, 'metadata', 'annotations');
  const annotations = { ...given, [STACK_MARK]: stack, ...(home !== undefined && { [HOME_MARK]: home }) };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

/** The API server decodes `%2F` before it routes, so escaping alone would not keep a name in its path segment. */
export function isPathSegment(name: string): boolean {
  return name !== '' && name !== '.' && name !== '..' && !/[/%]/.test(name) && name.isWellFormed();
}

export const isSecret = (typed: Typed): boolean => groupKindOf(typed) === 'Secret';
export const isNamespace = (typed: Typed): boolean => groupKindOf(typed) === 'Namespace';
export const isJob = (typed: Typed): boolean => groupKindOf(typed) === 'Job.batch';
export const isStack = (typed: Typed): boolean => groupKindOf(typed) === 'Stack.stackwire.dev';
export const isCrd = (typed: Typed): boolean => groupKindOf(typed) === 'CustomResourceDefinition.apiextensions.k8s.io';
/** Deleting an object of such a kind deletes the objects that it holds. */
export const isNamespaceOrCrd = (typed: Typed): boolean => isNamespace(typed) || isCrd(typed);

export function isTerminating({ metadata }: { metadata: ObjectMeta }): boolean {
  return metadata.deletionTimestamp !== undefined;
}

/** The value under a chain of keys, if there is one. */
export function dig(value: Json | undefined, ...keys: string[]): Json | undefined {
  return keys.reduce<Json | undefined>(own, value);
}

export function objectAt(value: Json | undefined, ...keys: string[]): JsonObject {
  const found = dig(value, ...keys);
  return isJsonObject(found) ? found : found instanceof Unknown ? withUnknownKeys() : {};
}

export function objectsAt(value: Json | undefined, ...keys: string[]): JsonObject[] {
  const found = dig(value, ...keys);
  return Array.isArray(found) ? found.filter(isJsonObject) : [];
}

export function textAt(value: Json | undefined, ...keys: string[]): string | undefined {
  const found = dig(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}

/** Orders by code unit, so that no locale plays a part. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function compareObjects(a: KubeObject, b: KubeObject): number {
  return (
    compareText(a.metadata.namespace ?? '', b.metadata.namespace ?? '') || compareText(a.metadata.name, b.metadata.name)
  );
}

export function conditionOf(object: JsonObject, type: string): JsonObject | undefined {
  return objectsAt(object, 'status', 'conditions').find((condition) => condition['type'] === type);
}

export function holds(object: JsonObject, type: string): boolean {
  return conditionOf(object, type)?.['status'] === 'True';
}

export function withoutManagedFields(object: KubeObject): KubeObject {
  const { managedFields: _, ...metadata } = object.metadata;
  return { ...object, metadata } as KubeObject;
}
