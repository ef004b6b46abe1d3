import { isProblem, Problem } from '../evaluate/outcome.ts';
import type { ClusterFacts, Kind } from '../evaluate/world.ts';
import { ApiError } from '../kube/api-error.ts';
import type { Catalog } from '../kube/catalog.ts';
import type { Client } from '../kube/client.ts';
import { Discovery } from '../kube/discovery.ts';
import type { Resource } from '../kube/resource.ts';
import { Schemas } from '../kube/schemas.ts';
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
    const catalog = await this.#catalog();
    if (isProblem(catalog)) return catalog;
    return {
      version: catalog.version,
      apiVersions: () => catalog.apiVersions,
      has: (apiVersion, kind) => {
        const resource = served(catalog.find(apiVersion, kind), apiVersion);
        return isProblem(resource) ? resource : resource !== null;
      },
    };
  }

  async resource(apiVersion: string, kind: string): Promise<Resource | null | Problem> {
    const catalog = await this.#catalog();
    return isProblem(catalog) ? catalog : served(catalog.find(apiVersion, kind), apiVersion);
  }

  /** For an object that was written some time ago, whose version may be gone while its kind is not. */
  async resourceInAnyVersion(apiVersion: string, kind: string): Promise<Resource | null | Problem> {
    const catalog = await this.#catalog();
    return isProblem(catalog) ? catalog : served(catalog.findAnyVersion(apiVersion, kind), apiVersion);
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

  #catalog(): Promise<Catalog | Problem> {
    return this.discovery.catalog().catch((error: unknown) => this.#failed('which kinds the cluster serves', error));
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
