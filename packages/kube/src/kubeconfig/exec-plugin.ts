import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { objectAt, objectsAt } from '@stackwire/api/kubernetes';
import type { Json, JsonObject } from '@stackwire/expr/json';
import { stringifyJson } from '@stackwire/expr/json';
import { readYamlDocuments } from '@stackwire/expr/yaml';
import { KubeconfigError, type Tls } from '../endpoint.ts';
import { setting, textsOf, type Context } from './context.ts';
import type { Login } from './credentials.ts';
import { pathIn } from './files.ts';

const API_VERSIONS = ['client.authentication.k8s.io/v1', 'client.authentication.k8s.io/v1beta1'];
const CLUSTER_EXTENSION = 'client.authentication.k8s.io/exec';

/** Runs the user's credential plugin, for as long as it takes. It has our standard error, and our terminal if it may. */
export async function runPlugin({ cluster, user }: Context, tls: Tls): Promise<Login> {
  const exec = objectAt(user.fields, 'exec');
  const [command, apiVersion = ''] = [setting(exec, 'command'), setting(exec, 'apiVersion')];
  if (command === undefined) throw new KubeconfigError(`the credential plugin in ${user.source.path} has no command`);
  const fail = (cause: string): never => {
    throw new KubeconfigError(`the credential plugin ${command} ${cause}`);
  };
  if (!API_VERSIONS.includes(apiVersion)) fail(`needs the apiVersion ${API_VERSIONS.join(' or ')}`);
  const mode = setting(exec, 'interactiveMode') ?? 'IfAvailable';
  if (!['Never', 'IfAvailable', 'Always'].includes(mode)) fail(`has the unknown interactiveMode "${mode}"`);
  const interactive = mode !== 'Never' && isatty(0);
  if (mode === 'Always' && !interactive) fail('is interactive, and standard input is not a terminal');

  const spec = { interactive, cluster: exec['provideClusterInfo'] ? clusterInfo(cluster.fields, tls) : undefined };
  const env = { ...process.env };
  for (const entry of objectsAt(exec, 'env')) env[setting(entry, 'name') ?? ''] = setting(entry, 'value') ?? '';
  env['KUBERNETES_EXEC_INFO'] = stringifyJson({ kind: 'ExecCredential', apiVersion, spec });
  const program = basename(command) === command ? onOurPath(command) : pathIn(user, command);
  const child = spawn(program, textsOf(exec['args']), {
    env,
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
  });
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]).catch(
    ({ code }: NodeJS.ErrnoException) => {
      const hint = setting(exec, 'installHint');
      return fail(code === 'ENOENT' ? `was not found${hint ? `: ${hint}` : ''}` : `cannot be run: ${code}`);
    },
  );
  if (child.signalCode !== null) fail(`was ended by ${child.signalCode}`);
  if (child.exitCode !== 0) fail(`failed with exit code ${child.exitCode}`);
  return loginOf(output, apiVersion, fail);
}

/** Left to Node, the command would be looked for on a PATH that the kubeconfig sets for the plugin. */
function onOurPath(command: string): string {
  const folders = (process.env['PATH'] ?? '').split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, command)).find(isProgram) ?? command;
}

function isProgram(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && (stats.mode & 0o111) !== 0;
  } catch {
    return false;
  }
}

function clusterInfo(cluster: JsonObject, { ca }: Tls): object {
  const fields = ['server', 'tls-server-name', 'insecure-skip-tls-verify', 'proxy-url', 'disable-compression'];
  return {
    ...Object.fromEntries(fields.filter((name) => cluster[name]).map((name) => [name, cluster[name]])),
    'certificate-authority-data': ca?.toString('base64'),
    config: objectsAt(cluster, 'extensions').find(({ name }) => name === CLUSTER_EXTENSION)?.['extension'] ?? null,
  };
}

/** No message quotes the output, which may hold a credential. */
function loginOf(output: string, apiVersion: string, fail: (cause: string) => never): Login {
  let reply: Json | undefined;
  try {
    reply = readYamlDocuments(output)[0]?.json;
  } catch {
    fail('printed something that is not JSON');
  }
  if (setting(reply, 'apiVersion') !== apiVersion) fail(`printed no ExecCredential of ${apiVersion}`);
  const [token, cert, key, expiry] = ['token', 'clientCertificateData', 'clientKeyData', 'expirationTimestamp'].map(
    (name) => setting(objectAt(reply, 'status'), name),
  );
  if ((cert === undefined) !== (key === undefined)) fail('gave only one of a certificate and its key');
  if (token === undefined && cert === undefined) fail('gave neither a token nor a certificate');
  const expiresAt = expiry === undefined ? undefined : Date.parse(expiry);
  if (Number.isNaN(expiresAt)) fail('gave an expirationTimestamp that is not a time');
  return { token, certificate: cert === undefined ? undefined : { cert, key }, expiresAt };
}
