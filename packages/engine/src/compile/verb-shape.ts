import { isNamespaceName } from '@stackwire/api';
import { dig, isPathSegment } from '@stackwire/api/kubernetes';
import { hasUnknownKeys, isJsonObject, Unknown, type Json, type Path } from '@stackwire/expr/json';
import { parseSelector } from '../manifest/selector.ts';
import { hint } from './compiler.ts';
import type { Verb } from './program.ts';

export interface ShapeFault {
  path: Path;
  message: string;
}

type Check = (value: Json) => string | undefined;

const text =
  (valid: (text: string) => boolean, message: string): Check =>
  (value) =>
    typeof value === 'string' && valid(value) ? undefined : message;

const apiVersion = text(
  (value) => /^([a-z0-9.-]+\/)?[a-z0-9-]+$/.test(value),
  'must be a version such as v1 or apps/v1',
);
const kind = text((value) => /^[A-Za-z][A-Za-z0-9-]*$/.test(value), 'must be a kind such as ConfigMap');
const name: Check = (value) =>
  typeof value !== 'object' && isPathSegment(String(value)) && String(value).length <= 253
    ? undefined
    : 'must be a name: not empty, at most 253 characters, and without "/" or "%"';
const namespace: Check = (value) =>
  value === '' || (typeof value !== 'object' && isNamespaceName(String(value)))
    ? undefined
    : 'must be a namespace name';
const flag: Check = (value) => (typeof value === 'boolean' ? undefined : 'must be true or false');
const map: Check = (value) => (isJsonObject(value) ? undefined : 'must be a map');
const selector: Check = (value) => {
  const parsed = parseSelector(value);
  return typeof parsed === 'string' ? parsed : undefined;
};

const MANIFEST = {
  apiVersion,
  kind,
  'metadata.name': name,
  'metadata.namespace': namespace,
  'metadata.annotations': map,
};
const FIELDS: Record<Exclude<Verb, 'value'>, Record<string, Check>> = {
  read: { apiVersion, kind, name, namespace, optional: flag },
  list: { apiVersion, kind, namespace, allNamespaces: flag, selector, optional: flag },
  apply: MANIFEST,
  patch: MANIFEST,
};
const REQUIRED = new Set(['apiVersion', 'kind', 'name', 'metadata.name']);

/**
 * What is wrong with the fields that say which objects a verb is about. It runs on the spec and again on the rendered
 * verb; `isOpen` picks out text that is still to be evaluated.
 */
export function shapeFaults(verb: Verb, body: Json, isOpen: (text: string) => boolean): ShapeFault[] {
  const open = (value: Json | undefined): boolean => {
    if (typeof value === 'string') return isOpen(value);
    return (
      value instanceof Unknown ||
      (typeof value === 'object' && value !== null && Object.entries(value).flat().some(open))
    );
  };
  const undecided = (value: Json | undefined): boolean =>
    typeof value === 'string'
      ? isOpen(value)
      : hasUnknownKeys(value) || (isJsonObject(value) && Object.keys(value).some(isOpen));

  if (verb === 'value' || (typeof body === 'string' && isOpen(body))) return [];
  if (!isJsonObject(body)) return [{ path: [], message: 'must be a map with apiVersion and kind' }];
  const fields = FIELDS[verb];
  const faults = Object.entries(fields).flatMap(([field, check]): ShapeFault[] => {
    const path = field.split('.');
    const value = dig(body, ...path) ?? undefined;
    const missing = REQUIRED.has(field) && !undecided(body) && !(path.length > 1 && undecided(body['metadata']));
    const message = value === undefined ? missing && 'is required' : !open(value) && check(value);
    return message ? [{ path, message }] : [];
  });
  if (fields === MANIFEST) return faults;
  const unknown = Object.keys(body).filter((key) => !Object.hasOwn(fields, key) && !isOpen(key));
  const known = Object.keys(fields);
  return [
    ...unknown.map((key) => ({ path: [key], message: `is not a field of ${verb}${hint(key, known)}` })),
    ...faults,
  ];
}
