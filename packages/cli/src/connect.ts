import { API_VERSION } from '@stackwire/api';
import { ApiError } from '@stackwire/api/kubernetes';
import { Client } from '@stackwire/kube';
import { Failure } from './failure.ts';
import type { ClusterOptions } from './flags/shared.ts';

export interface Cluster {
  client: Client;
  /** From `-n`, or else the context's. */
  namespace: string;
}

const FIRST_REPLY_SECONDS = 10;

/** Reaches the cluster as the user, or fails with the cause. The client is loaded only now, being slow to load. */
export async function connect(options: ClusterOptions, { needsCrds = true } = {}): Promise<Cluster> {
  const kube = await import('@stackwire/kube');
  const client = new kube.Client(await kube.loadEndpoint(options));
  const { server, namespace } = client.endpoint;
  const signal = AbortSignal.timeout(FIRST_REPLY_SECONDS * 1000);
  try {
    await client.request({ verb: 'get', path: needsCrds ? `/apis/${API_VERSION}` : '/api', signal });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === 404 && needsCrds) {
      throw new Failure(
        `Stackwire's CRDs are not installed at ${server}: install the chart, or run "stackwire install"`,
      );
    }
    if (error.code === 401) throw new Failure(`the cluster at ${server} refused your credentials: sign in again`);
    const cause = signal.aborted ? `no reply in ${FIRST_REPLY_SECONDS} seconds` : error.message;
    throw new Failure(`cannot reach the cluster at ${server}: ${cause}`);
  }
  return { client, namespace: options.namespace ?? namespace };
}
