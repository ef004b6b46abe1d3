import { objectAt, objectsAt, textAt } from '@stackwire/api/kubernetes';
import { Budget, LIMITS, readYamlWithin } from '@stackwire/expr';
import type { Json, JsonObject } from '@stackwire/expr/json';
import { YamlError } from '@stackwire/expr/yaml';
import type { Credentials, Endpoint } from '@stackwire/kube';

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

/** An endpoint from a tenant's kubeconfig, or what is wrong with it. The message never quotes the text. */
export function endpointOfKubeconfig(text: string): Endpoint | string {
  const config = parse(text);
  if (config instanceof YamlError) return config.limit ? 'is too large' : 'is not valid YAML';
  const contexts = objectsAt(config, 'contexts');
  const current =
    textAt(config, 'current-context') || (contexts.length === 1 ? textAt(contexts[0], 'name') : undefined);
  const named = (section: string, name: string | undefined): JsonObject =>
    objectAt(
      objectsAt(config, `${section}s`).find((entry) => name !== undefined && entry['name'] === name),
      section,
    );
  const context = named('context', current);
  const cluster = named('cluster', textAt(context, 'cluster'));
  const user = named('user', textAt(context, 'user'));

  const refused = REFUSED.user.find((field) => user[field]) ?? REFUSED.cluster.find((field) => cluster[field]);
  if (refused !== undefined) return `uses ${refused}, but only inline credentials and a direct connection are accepted`;
  const server = textAt(cluster, 'server');
  if (server === undefined) return 'has no current-context that names a cluster with a server';
  if (URL.parse(server)?.protocol !== 'https:') return 'has a server that is not an https URL';
  const credentials = credentialsOf(cluster, user);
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

function credentialsOf(cluster: JsonObject, user: JsonObject): Credentials {
  const decoded = (from: JsonObject, field: string): Buffer | undefined => {
    const encoded = textAt(from, field);
    return encoded ? Buffer.from(encoded, 'base64') : undefined;
  };
  const [token, username, password] = ['token', 'username', 'password'].map((field) => textAt(user, field));
  const basic = username && `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}`;
  const authorization = token ? `Bearer ${token.trim()}` : basic;
  return {
    headers: authorization ? ['authorization', authorization] : [],
    tls: {
      ca: decoded(cluster, 'certificate-authority-data'),
      cert: decoded(user, 'client-certificate-data'),
      key: decoded(user, 'client-key-data'),
      servername: textAt(cluster, 'tls-server-name'),
      rejectUnauthorized: cluster['insecure-skip-tls-verify'] !== true,
    },
  };
}
