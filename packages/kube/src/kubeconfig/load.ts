import { existsSync, readFileSync, statSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { KubeconfigError, type Endpoint } from '../endpoint.ts';
import { basic, bearer, currentContextName, findContext, setting, type Context } from './context.ts';
import { credentialsReader, impersonationOf } from './credentials.ts';
import { readKubeconfig } from './files.ts';
import { proxyFor, withScheme } from './proxy.ts';

/** Looks where kubectl does: the flag, KUBECONFIG, ~/.kube/config, then a Pod's own credentials. */
export async function loadEndpoint(options: {
  kubeconfig?: string | undefined;
  context?: string | undefined;
}): Promise<Endpoint> {
  const listed = (process.env['KUBECONFIG'] ?? '').split(delimiter).filter((file) => file !== '');
  const named = options.kubeconfig ? [options.kubeconfig] : [...new Set(listed)];
  const files = (named.length > 0 ? named : [join(homedir(), '.kube', 'config')]).filter(existsSync);
  if (options.kubeconfig && files.length === 0) throw new KubeconfigError(`no kubeconfig at ${options.kubeconfig}`);
  const configs = files.map(readKubeconfig);
  const name = options.context || currentContextName(configs);
  const pod = podEndpoint();
  if (name === undefined && pod !== undefined) return pod;
  if (files.length === 0) {
    const advice = 'no kubeconfig: pass --kubeconfig, set KUBECONFIG, or create ~/.kube/config';
    throw new KubeconfigError(named.length > 0 ? `no kubeconfig at ${named.join(', ')}` : advice);
  }
  const theFiles = `the kubeconfig ${files.join(', ')}`;
  if (name === undefined) throw new KubeconfigError(`${theFiles} has no current context: pass --context`);
  const context = findContext(configs, name);
  const server = URL.parse(withScheme(setting(context.cluster.fields, 'server') ?? ''));
  if (server === null || !/^https?:$/.test(server.protocol)) {
    throw new KubeconfigError(`${theFiles} has no context "${name}" with a server URL`);
  }
  return {
    server: server.origin + server.pathname.replace(/\/$/, ''),
    namespace: context.namespace ?? pod?.namespace ?? 'default',
    proxyUrl: proxyFor(server, process.env, setting(context.cluster.fields, 'proxy-url')),
    gzip: context.cluster.fields['disable-compression'] !== true,
    credentials: followCredentials(files, context, server),
  };
}

function followCredentials(files: string[], first: Context, server: URL): Endpoint['credentials'] {
  const read = credentialsReader();
  const inUrl = server.username && basic(decodeURIComponent(server.username), decodeURIComponent(server.password));
  let context = first;
  return async () => {
    context = reread(files, context);
    // As in kubectl, a user's credentials are never sent in the clear.
    const credentials = server.protocol === 'https:' ? await read(context) : { headers: [], tls: {} };
    return { ...credentials, ...(inUrl && { headers: inUrl }), impersonation: impersonationOf(context.user.fields) };
  };
}

/** Takes up rotated credentials, but never those of another context or server. */
function reread(files: string[], known: Context): Context {
  try {
    // A pipe can be read only once.
    if (!files.every((file) => statSync(file).isFile())) return known;
    const context = findContext(files.map(readKubeconfig), known.name);
    return context.cluster.fields['server'] === known.cluster.fields['server'] ? context : known;
  } catch {
    // The file is gone, or is being written.
    return known;
  }
}

function podEndpoint(): Endpoint | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port, POD_NAMESPACE: namespace } = process.env;
  const folder = process.env['STACKWIRE_SERVICE_ACCOUNT_DIR'] ?? '/var/run/secrets/kubernetes.io/serviceaccount';
  if (!host || !existsSync(join(folder, 'token'))) return undefined;
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port ?? 443}`;
  return {
    server,
    namespace: namespace || (existsSync(join(folder, 'namespace')) && read('namespace')) || 'default',
    proxyUrl: proxyFor(new URL(server), process.env),
    gzip: true,
    credentials: async () => ({ headers: bearer(read('token')), tls: { ca: read('ca.crt') } }),
  };
}
