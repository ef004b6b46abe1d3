import { API_VERSION } from '../names.ts';
import { ApiError } from './api-error.ts';
import { isPathSegment, type ObjectRef } from './object.ts';

/** A kind, and where the API server serves it. */
export interface Resource {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
}

function resource(apiVersion: string, kind: string, namespaced: boolean): Resource {
  return { apiVersion, kind, plural: `${kind.toLowerCase()}s`, namespaced };
}

const RBAC = 'rbac.authorization.k8s.io/v1';

export const STACKS = resource(API_VERSION, 'Stack', true);
export const OUTPUTS = resource(API_VERSION, 'Output', true);
export const TEMPLATES = resource(API_VERSION, 'StackTemplate', false);
export const TEMPLATE_REVISIONS = resource(API_VERSION, 'TemplateRevision', false);
export const CATALOGS = resource(API_VERSION, 'Catalog', true);
export const NAMESPACES = resource('v1', 'Namespace', false);
export const SECRETS = resource('v1', 'Secret', true);
export const EVENTS = resource('v1', 'Event', true);
export const SERVICE_ACCOUNTS = resource('v1', 'ServiceAccount', true);
export const LEASES = resource('coordination.k8s.io/v1', 'Lease', true);
export const CRDS = resource('apiextensions.k8s.io/v1', 'CustomResourceDefinition', false);
export const API_SERVICES = resource('apiregistration.k8s.io/v1', 'APIService', false);
export const CLUSTER_ROLES = resource(RBAC, 'ClusterRole', false);
export const RBAC_RESOURCES = [
  resource(RBAC, 'Role', true),
  resource(RBAC, 'RoleBinding', true),
  CLUSTER_ROLES,
  resource(RBAC, 'ClusterRoleBinding', false),
];

export function groupVersionPath(apiVersion: string): string {
  return apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
}

/** The path of one object, or with no name of a collection: with no namespace, across all of them. */
export function pathOf({ apiVersion, plural, namespaced }: Resource, namespace?: string, name?: string): string {
  const scope = namespaced && namespace !== undefined ? `/namespaces/${segment(namespace)}` : '';
  return `${groupVersionPath(apiVersion)}${scope}/${plural}${name === undefined ? '' : `/${segment(name)}`}`;
}

function segment(name: string): string {
  if (!isPathSegment(name)) throw new ApiError(400, `${JSON.stringify(name)} is not a valid name`);
  return encodeURIComponent(name);
}

/** Whether `version` came after `known`. Versions that are not numbers count as later whenever they differ. */
export function isLater(version: string | undefined, known: string | undefined): boolean {
  if (version === undefined || known === undefined || !/^\d+$/.test(version + known)) return version !== known;
  return version.length === known.length ? version > known : version.length > known.length;
}

/** The object of a well-known kind that a `namespace/name`, or a bare name, stands for. */
export function refTo({ apiVersion, kind }: Resource, key: string): ObjectRef {
  const [name = '', namespace] = key.split('/').reverse();
  return { apiVersion, kind, namespace, name };
}

export interface ApplyOptions {
  force: boolean;
  dryRun?: boolean;
}

/** What becomes of an object's dependents, such as its Pods, when it is deleted. */
export type Propagation = 'Background' | 'Foreground' | 'Orphan';
