import { API_VERSION, STACK_MARK } from '@stackwire/api';
import type { Live, Objects } from '../../tools/cluster/objects.ts';

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };

/** An `apply` member. Unless `fields` say otherwise, it is named like its object. */
export function applies(manifest: Live, fields: object = {}): Live {
  return { name: manifest.metadata.name.replaceAll(/\W/g, '_'), ...fields, apply: manifest };
}

/** A member that applies a ConfigMap. */
export function appliesMap(name: string, data?: object | string, fields: object = {}): Live {
  return applies(configMap(name, data), fields);
}

export function appliesSecret(name: string, stringData: object | string, fields: object = {}): Live {
  return applies({ apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData }, fields);
}

/** A member that applies a PersistentVolumeClaim, which is ready once a test sets its `status.phase` to `Bound`. */
export function appliesClaim(name: string): Live {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  return applies({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name }, spec });
}

/** A member that applies a Deployment with the one container `app`. */
export function appliesDeployment(name: string, container: object = {}, fields: object = {}): Live {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'app', image: 'app:1', ...container }] } };
  const spec = { selector: { matchLabels: labels }, template };
  return applies({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name }, spec }, fields);
}

/** A member that reads the ConfigMap of the same name. */
export function readsMap(name: string, options: object = {}): Live {
  return { name, read: { ...CONFIG_MAP, name, ...options } };
}

export function configMap(name: string, data?: object | string, metadata: object = {}): Live {
  return { ...CONFIG_MAP, metadata: { name, ...metadata }, data };
}

export function namespace(name: string): Live {
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
}

export function stack(name: string, spec: object): Live {
  return { apiVersion: API_VERSION, kind: 'Stack', metadata: { name }, spec };
}

/** The spec of a Stack that copies `v` from an Output into a ConfigMap. */
export function copiesImport(source: object, into = 'copy'): Live {
  return { imports: [{ ...source, as: 'source' }], resources: [appliesMap(into, { v: '${source.v}' })] };
}

export const markOf = (object: Live): string | undefined => object.metadata.annotations?.[STACK_MARK];

export const inventoryOf = (owner: Live): string[] =>
  (owner.status.inventory ?? []).map(({ kind, name }: Live) => `${kind}/${name}`).sort();

/** The state of each part in one list of a Stack's status, by name. */
export function statesOf(owner: Live, list: 'imports' | 'resources' | 'checks' | 'outputs'): Record<string, string> {
  return Object.fromEntries(owner.status[list].map(({ name, state }: Live) => [name, state]));
}

export const isTerminating = (object: Live): boolean => object.metadata.deletionTimestamp !== undefined;

/** Whether the object exists, and nobody has asked for its deletion. */
export async function isAlive(objects: Objects, ref: string): Promise<boolean> {
  const object = await objects.find(ref);
  return object !== null && !isTerminating(object);
}

/** Gives the object a finalizer, and returns the function that takes it off. */
export async function pin(objects: Objects, ref: string): Promise<() => Promise<Live>> {
  await objects.patch(ref, { metadata: { finalizers: ['example.com/pin'] } });
  return () => objects.patch(ref, { metadata: { finalizers: null } });
}
