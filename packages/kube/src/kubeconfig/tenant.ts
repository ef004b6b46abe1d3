import { objectsAt } from '@stackwire/api/kubernetes';
import { Budget, LIMITS, readYamlWithin } from '@stackwire/expr';
import type { Json } from '@stackwire/expr/json';
import { YamlError } from '@stackwire/expr/yaml';
import type { Endpoint } from '../endpoint.ts';
import { currentContextName, findContext, inlineCredentials, setting } from './context.ts';

/** Each would run a program, read the controller's files, send its traffic elsewhere, or be silently ignored. */
const REFUSED = {
  cluster: ['certificate-authority', 'proxy-url'],
  user: [
    'exec',
    'auth-provider',
    'tokenFile',
    'token-file',
    'client-certificate',
    'client-key',
    'as',
    'as-uid',
    'as-groups',
  ],
};

/**
 * An endpoint from a tenant's kubeconfig, or what is wrong with it. The message never quotes the text. Nothing of the
 * controller's is used, not even its proxy. Nor is gzip, with which a small reply could fill the controller's memory.
 */
export function endpointOfKubeconfig(text: string): Endpoint | string {
  const config = parse(text);
  if (config instanceof YamlError) return config.limit ? 'is too large' : 'is not valid YAML';
  const contexts = objectsAt(config, 'contexts');
  const configs = [{ path: '', json: config }];
  const current = currentContextName(configs) ?? (contexts.length === 1 ? setting(contexts[0], 'name') : undefined);
  const context = findContext(configs, current ?? '');
  const [cluster, user] = [context.cluster.fields, context.user.fields];

  const refused = REFUSED.user.find((field) => user[field]) ?? REFUSED.cluster.find((field) => cluster[field]);
  if (refused !== undefined) return `uses ${refused}, but only inline credentials and a direct connection are accepted`;
  const server = setting(cluster, 'server');
  if (server === undefined) return 'has no current-context that names a cluster with a server';
  if (URL.parse(server)?.protocol !== 'https:') return 'has a server that is not an https URL';
  const credentials = inlineCredentials(context);
  return { server, namespace: 'default', credentials: async () => credentials };
}

function parse(text: string): Json | YamlError {
  try {
    return readYamlWithin(text, new Budget(LIMITS.expressionCost))[0] ?? null;
  } catch (error) {
    if (error instanceof YamlError) return error;
    throw error;
  }
}
