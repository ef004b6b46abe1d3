import { objectAt, objectsAt, textAt } from '@stackwire/api/kubernetes';
import type { Json, JsonObject } from '@stackwire/expr/json';
import type { Credentials, HeaderList } from '../endpoint.ts';

export interface Kubeconfig {
  path: string;
  json: Json;
}

/** A named cluster, user or context. */
export interface Entry {
  fields: JsonObject;
  source: Kubeconfig;
}

export interface Context {
  name: string;
  namespace: string | undefined;
  cluster: Entry;
  user: Entry;
}

const ABSENT: Entry = { fields: {}, source: { path: '', json: null } };

/** In a kubeconfig, empty text is the same as none. */
export function setting(fields: Json | undefined, name: string): string | undefined {
  return textAt(fields, name) || undefined;
}

export function textsOf(list: Json | undefined): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
}

export function currentContextName(configs: Kubeconfig[]): string | undefined {
  return configs.map(({ json }) => setting(json, 'current-context')).find((name) => name !== undefined);
}

/** The first file to define a name gives its whole entry. Entries that the context does not use are never looked at. */
export function findContext(configs: Kubeconfig[], name: string): Context {
  const find = (section: string, wanted: string | undefined): Entry => {
    for (const source of configs) {
      const found = objectsAt(source.json, `${section}s`).find((entry) => setting(entry, 'name') === wanted);
      if (found !== undefined) return { fields: objectAt(found, section), source };
    }
    return ABSENT;
  };
  const context = find('context', name);
  const partOf = (section: string): Entry =>
    context === ABSENT ? ABSENT : find(section, setting(context.fields, section));
  return { name, namespace: setting(context.fields, 'namespace'), cluster: partOf('cluster'), user: partOf('user') };
}

export function bearer(token: string): HeaderList {
  return ['authorization', `Bearer ${token.trim()}`];
}

export function basic(username: string, password: string): HeaderList {
  return ['authorization', `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`];
}

export function decoded(fields: JsonObject, name: string): Buffer | undefined {
  const encoded = setting(fields, name);
  return encoded === undefined ? undefined : Buffer.from(encoded, 'base64');
}

/** What the text itself holds. It reads no file and runs no program. */
export function inlineCredentials({ cluster: { fields: cluster }, user: { fields: user } }: Context): Credentials {
  const [token, username, password] = ['token', 'username', 'password'].map((name) => setting(user, name));
  const withPassword = username === undefined ? [] : basic(username, password ?? '');
  return {
    headers: token === undefined ? withPassword : bearer(token),
    tls: {
      ca: decoded(cluster, 'certificate-authority-data'),
      cert: decoded(user, 'client-certificate-data'),
      key: decoded(user, 'client-key-data'),
      servername: setting(cluster, 'tls-server-name'),
      rejectUnauthorized: cluster['insecure-skip-tls-verify'] !== true,
    },
  };
}
