import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import type { KubeConfig } from '@kubernetes/client-node';
import { objectAt, objectsAt, textAt } from '@stackwire/api/kubernetes';
import { own } from '@stackwire/expr/json';
import { readYamlDocuments } from '@stackwire/expr/yaml';

export interface Credentials {
  /** Names and values in turn, since impersonated groups repeat a name. */
  headers: string[];
  tls: Pick<ConnectionOptions, 'ca' | 'cert' | 'key' | 'servername' | 'rejectUnauthorized'>;
}

/** An API server and how to sign in to it. */
export interface Endpoint {
  server: string;
  /** The context's namespace, or the Pod's. */
  namespace: string;
  proxyUrl?: string | undefined;
  /** Reads the credentials afresh. The client calls it again when they age or are refused. */
  credentials(): Promise<Credentials>;
}

export class KubeconfigError extends Error {}

/** Looks where kubectl does: the flag, KUBECONFIG, ~/.kube/config, then a Pod's own credentials. */
export async function loadEndpoint(options: {
  kubeconfig?: string | undefined;
  context?: string | undefined;
}): Promise<Endpoint> {
  const listed = (process.env['KUBECONFIG'] ?? '').split(delimiter).filter((file) => file !== '');
  const candidates = options.kubeconfig ? [options.kubeconfig] : listed;
  const files = (candidates.length > 0 ? candidates : [join(homedir(), '.kube', 'config')]).filter(existsSync);
  if (files.length > 0) return fromFiles(files, options.context);
  if (candidates.length > 0) throw new KubeconfigError(`no kubeconfig at ${candidates.join(', ')}`);
  const host = process.env['KUBERNETES_SERVICE_HOST'];
  if (host) return fromPod(host);
  throw new KubeconfigError('no kubeconfig: pass --kubeconfig, set KUBECONFIG, or create ~/.kube/config');
}

function fromPod(host: string): Endpoint {
  const folder = process.env['STACKWIRE_SERVICE_ACCOUNT_DIR'] ?? '/var/run/secrets/kubernetes.io/serviceaccount';
  if (!existsSync(join(folder, 'token'))) throw new KubeconfigError(`no kubeconfig, and no Pod token in ${folder}`);
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  return {
    server: `https://${isIPv6(host) ? `[${host}]` : host}:${process.env['KUBERNETES_SERVICE_PORT'] ?? 443}`,
    namespace: read('namespace'),
    credentials: async () => ({ headers: ['authorization', `Bearer ${read('token')}`], tls: { ca: read('ca.crt') } }),
  };
}

async function fromFiles(files: string[], context: string | undefined): Promise<Endpoint> {
  // Slow to load, and a Pod has no need of it.
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const load = (): KubeConfig => merge(new KubeConfig(), files, () => new KubeConfig(), context);
  const config = load();
  const cluster = config.getCurrentCluster();
  if (cluster === null || !URL.canParse(cluster.server)) {
    const name = config.getCurrentContext();
    const cause = name ? `has no context "${name}" with a server URL` : 'has no current context: pass --context';
    throw new KubeconfigError(`the kubeconfig ${files.join(', ')} ${cause}`);
  }
  return {
    server: cluster.server,
    namespace: config.getContextObject(config.getCurrentContext())?.namespace ?? 'default',
    proxyUrl: cluster.proxyUrl,
    credentials: () => credentialsOf(load(), files),
  };
}

/** As in kubectl, the first file to set a name wins. */
function merge(merged: KubeConfig, files: string[], empty: () => KubeConfig, context: string | undefined): KubeConfig {
  merged.setCurrentContext(context ?? '');
  for (const file of files) {
    const config = empty();
    try {
      if (readFileSync(file, 'utf8').trim() !== '') config.loadFromFile(file);
    } catch (error) {
      // A YAML error goes on to quote the file, tokens included.
      throw new KubeconfigError(`cannot read the kubeconfig ${file}: ${(error as Error).message.split('\n')[0]}`);
    }
    merged.clusters.push(...config.clusters);
    merged.users.push(...config.users);
    merged.contexts.push(...config.contexts);
    merged.currentContext ||= config.currentContext;
  }
  return merged;
}

async function credentialsOf(config: KubeConfig, files: string[]): Promise<Credentials> {
  const options: RequestOptions = { headers: {} };
  await config.applyToHTTPSOptions(options);
  const given = Object.entries(options.headers ?? {}).flatMap(([name, value]) => [name.toLowerCase(), String(value)]);
  const basic = options.auth ? ['authorization', `Basic ${Buffer.from(options.auth).toString('base64')}`] : [];
  const signed = [...given, ...basic];
  const { ca, cert, key, servername, rejectUnauthorized = true } = options;
  return {
    headers: [...signed, ...droppedHeaders(files, config.getCurrentUser()?.name, signed.includes('authorization'))],
    tls: { ca, cert, key, servername, rejectUnauthorized },
  };
}

/** `KubeConfig` ignores a user's `as-groups` and `tokenFile`. */
function droppedHeaders(files: string[], userName: string | undefined, signed: boolean): string[] {
  for (const file of files) {
    const users = objectsAt(readYamlDocuments(readFileSync(file, 'utf8'))[0]?.json, 'users');
    const entry = users.find((user) => user['name'] === userName);
    if (entry === undefined) continue;
    const groups = own(objectAt(entry, 'user'), 'as-groups');
    const tokenFile = signed ? undefined : textAt(entry, 'user', 'tokenFile');
    const token = tokenFile && readFileSync(resolve(dirname(file), tokenFile), 'utf8').trim();
    return [
      ...(Array.isArray(groups) ? groups : []).flatMap((name) =>
        typeof name === 'string' ? ['impersonate-group', name] : [],
      ),
      ...(token ? ['authorization', `Bearer ${token}`] : []),
    ];
  }
  return [];
}
