import { API_VERSION } from '@stackwire/api';
import { ApiError } from '@stackwire/api/kubernetes';
import type { ApiRequest, Client } from '@stackwire/kube';
import { Failure } from './failure.ts';
import type { ClusterOptions } from './flags/shared.ts';
import { complain } from './terminal.ts';

export interface Cluster {
  client: Client;
  /** From `-n`, or else the context's. */
  namespace: string;
}

const FIRST_REPLY_MS = 10_000;
const SECRET_PATH = /^\/api\/v1\/namespaces\/([^/]+)\/secrets(\/[^/]+)?$/;

/** Reaches the cluster as the user, or fails with the cause. The client is loaded only now, being slow to load. */
export async function connect(options: ClusterOptions, { needsCrds = true } = {}): Promise<Cluster> {
  const kube = await import('@stackwire/kube');
  const client = new kube.Client(await kube.loadEndpoint(options), {
    onWarning: warningPrinter(),
    mostRetryWaitMs: Infinity,
  });
  const { server, namespace } = client.endpoint;
  try {
    await client.request({ verb: 'get', path: needsCrds ? `/apis/${API_VERSION}` : '/api', withinMs: FIRST_REPLY_MS });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === 404 && needsCrds) {
      throw new Failure(
        `Stackwire's CRDs are not installed at ${server}: install the chart, or run "stackwire install"`,
      );
    }
    if (error.code === 401) throw new Failure(`the cluster at ${server} refused your credentials: sign in again`);
    throw new Failure(`cannot reach the cluster at ${server}: ${error.message}`);
  }
  return { client, namespace: options.namespace ?? namespace };
}

/** Prints each distinct warning once. An admission policy's warning about a Secret may quote its values. */
function warningPrinter(): (text: string, request: ApiRequest) => void {
  const printed = new Set<string>();
  return (text, { path, body }) => {
    const secret = body === undefined ? null : SECRET_PATH.exec(path);
    const line = secret
      ? `a warning about Secret ${secret[1]}${secret[2] ?? ''} is left out, as it could quote it`
      : text;
    if (!printed.has(line)) complain(line, 'warning');
    printed.add(line);
  };
}
