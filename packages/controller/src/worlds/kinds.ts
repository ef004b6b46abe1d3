import { ApiError, type Resource, type ServedKinds } from '@stackwire/api/kubernetes';
import { isProblem, Problem, type ClusterFacts, type Kind } from '@stackwire/engine';
import { Discovery, Schemas, type Client } from '@stackwire/kube';
import { TRIES_AGAIN, withoutDetail } from './refusal.ts';

/** What a cluster serves, in the evaluator's terms: null is known absence, and any doubt is a problem. */
export class Kinds {
  readonly discovery: Discovery;
  readonly schemas: Schemas;
  readonly #remote: boolean;

  constructor(client: Client, remote = false) {
    this.discovery = new Discovery(client);
    this.schemas = new Schemas(client);
    this.#remote = remote;
  }

  async facts(): Promise<ClusterFacts | Problem> {
    const servedKinds = await this.#servedKinds();
    if (isProblem(servedKinds)) return servedKinds;
    return {
      version: servedKinds.version,
      apiVersions: () => servedKinds.apiVersions,
      has: (apiVersion, kind) => {
        const resource = served(servedKinds.find(apiVersion, kind), apiVersion);
        return isProblem(resource) ? resource : resource !== null;
      },
    };
  }

  async resource(apiVersion: string, kind: string): Promise<Resource | null | Problem> {
    const servedKinds = await this.#servedKinds();
    return isProblem(servedKinds) ? servedKinds : served(servedKinds.find(apiVersion, kind), apiVersion);
  }

  /** For an object that was written some time ago, whose version may be gone while its kind is not. */
  async resourceInAnyVersion(apiVersion: string, kind: string): Promise<Resource | null | Problem> {
    const servedKinds = await this.#servedKinds();
    return isProblem(servedKinds) ? servedKinds : served(servedKinds.findAnyVersion(apiVersion, kind), apiVersion);
  }

  async kind(apiVersion: string, kind: string): Promise<Kind | null | Problem> {
    const resource = await this.resource(apiVersion, kind);
    if (resource === null || isProblem(resource)) return resource;
    try {
      return { namespaced: resource.namespaced, ...(await this.schemas.of(resource)) };
    } catch (error) {
      return this.#failed(`the schema of ${kind}`, error);
    }
  }

  #servedKinds(): Promise<ServedKinds | Problem> {
    return this.discovery
      .servedKinds()
      .catch((error: unknown) => this.#failed('which kinds the cluster serves', error));
  }

  #failed(what: string, error: unknown): Problem {
    if (!(error instanceof ApiError) && !this.#remote) throw error;
    const cause = error instanceof ApiError ? error : new ApiError(0, '');
    return new Problem(
      'ApiError',
      `could not find out ${what}: ${this.#remote ? withoutDetail(cause) : cause.message}`,
      TRIES_AGAIN,
    );
  }
}

function served(found: Resource | 'absent' | 'unknown', apiVersion: string): Resource | null | Problem {
  if (found !== 'unknown') return found === 'absent' ? null : found;
  return new Problem(
    'ApiError',
    `discovery of ${apiVersion} is stale, so its kinds are not known: check its APIService or CRD`,
  );
}
