import {
  API_SERVICES,
  ApiError,
  CRDS,
  hasCode,
  holds,
  kindsOfCrd,
  qualifiedPlural,
  ServedKinds,
  type DiscoveredGroup,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import { backoffMs, pause } from './backoff.ts';
import type { Client } from './client.ts';
import { listAll, type Selection } from './list.ts';

const AGGREGATED = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList';
const LAG_RETRIES = 3;

/** What one cluster serves, fetched when first needed and again after `invalidate`. */
export class Discovery {
  readonly #client: Client;
  #servedKinds: Promise<ServedKinds> | undefined;

  constructor(client: Client) {
    this.#client = client;
  }

  servedKinds(): Promise<ServedKinds> {
    if (this.#servedKinds !== undefined) return this.#servedKinds;
    const fetched = (this.#servedKinds = this.#fetch());
    fetched.catch(() => {
      if (this.#servedKinds === fetched) this.invalidate();
    });
    return fetched;
  }

  /** Fetches anew. Meanwhile the former answer stays in use, but not once the fetch has failed. */
  async refresh(): Promise<ServedKinds> {
    try {
      const servedKinds = await this.#fetch();
      this.#servedKinds = Promise.resolve(servedKinds);
      return servedKinds;
    } catch (error) {
      this.invalidate();
      throw error;
    }
  }

  invalidate(): void {
    this.#servedKinds = undefined;
  }

  /** A new CRD is established a moment before discovery shows it, which is not worth reporting as a doubt. */
  async #fetch(): Promise<ServedKinds> {
    for (let attempt = 0; ; attempt++) {
      const servedKinds = await this.#discover();
      const [lagging] = await Promise.all([
        this.#doubtMissingCrds(servedKinds),
        this.#doubtMissingServices(servedKinds),
      ]);
      if (!lagging || attempt === LAG_RETRIES) return servedKinds;
      await pause(backoffMs(attempt, 25, 500));
    }
  }

  async #discover(): Promise<ServedKinds> {
    const [{ gitVersion }, core, named] = await Promise.all([
      this.#client.request<{ gitVersion: string }>({ verb: 'get', path: '/version' }),
      this.#groups('/api'),
      this.#groups('/apis'),
    ]);
    return new ServedKinds(gitVersion.replace(/^v|[-+].*/g, ''), [...core, ...named]);
  }

  async #groups(path: string): Promise<DiscoveredGroup[]> {
    const list = await this.#client.request<{ items?: DiscoveredGroup[] }>({ verb: 'get', path, accept: AGGREGATED });
    if (!list.items?.length) throw new ApiError(0, `${path} lists no API groups; Kubernetes 1.30 or later is needed`);
    return list.items;
  }

  /** An API server that has just started leaves CRDs out of discovery for a while. That must not pass for absence. */
  async #doubtMissingCrds(servedKinds: ServedKinds): Promise<boolean> {
    const served = new Set(servedKinds.resources().map(qualifiedPlural));
    const missing = (await this.#registered({ resource: CRDS })).filter((name) => !served.has(name));
    const crds = await Promise.all(missing.map((name) => this.#client.get(CRDS, undefined, name)));
    const unseen = crds.flatMap((crd) => (crd && holds(crd, 'Established') ? kindsOfCrd(crd) : []));
    for (const { apiVersion, kind } of unseen) servedKinds.doubt(apiVersion, kind);
    return unseen.length > 0;
  }

  async #doubtMissingServices(servedKinds: ServedKinds): Promise<void> {
    const listed = new Set(servedKinds.apiVersions);
    const labelSelector = '!kube-aggregator.kubernetes.io/automanaged';
    for (const name of await this.#registered({ resource: API_SERVICES, labelSelector })) {
      const apiVersion = name.replace(/^([^.]*)\.(.*)$/, '$2/$1');
      if (!listed.has(apiVersion)) servedKinds.doubt(apiVersion);
    }
  }

  /** A user of the command line, or of another cluster, may not be allowed to see these. */
  async #registered(selection: Selection): Promise<string[]> {
    try {
      const objects = await listAll<KubeObject>(this.#client, { ...selection, metadataOnly: true });
      return objects.map((object) => object.metadata.name);
    } catch (error) {
      if (hasCode(error, 403)) return [];
      throw error;
    }
  }
}
