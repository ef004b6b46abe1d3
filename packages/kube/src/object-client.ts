import {
  ApiError,
  hasCode,
  objectAt,
  pathOf,
  provesAbsent,
  type ApplyOptions,
  type KubeObject,
  type ObjectRef,
  type Propagation,
  type Resource,
} from '@stackwire/api/kubernetes';
import type { JsonObject } from '@stackwire/expr/json';
import type { ApiRequest, Client } from './client.ts';

/** The requests that concern one object. Each write is conditional on the version that its caller saw. */
export class ObjectClient {
  readonly #client: Pick<Client, 'request'>;
  readonly #resource: Resource;
  readonly #ref: ObjectRef;

  constructor(client: Pick<Client, 'request'>, resource: Resource, ref: ObjectRef) {
    this.#client = client;
    this.#resource = resource;
    this.#ref = ref;
  }

  get(): Promise<KubeObject | null> {
    return this.#unlessAbsent(this.#send('get', { verb: 'get' }));
  }

  /** With `live` null it only creates, and otherwise only updates that very version. Either fails a precondition if not. */
  apply(
    manifest: KubeObject,
    live: KubeObject | null,
    manager: string,
    { force, dryRun }: ApplyOptions,
  ): Promise<KubeObject> {
    return this.#send(live === null ? 'create' : 'patch', {
      verb: 'apply',
      query: { fieldManager: manager, force: String(force), dryRun: dryRun ? 'All' : undefined },
      // No object has the resourceVersion 1, and the API server ignores it when it creates.
      body: {
        ...manifest,
        metadata: { ...manifest.metadata, ...(live ? preconditions(live) : { resourceVersion: '1' }) },
      },
    });
  }

  /** Throws unless the manifest would be valid as a new object. The name being taken comes last, so it proves the rest. */
  async checkCreatable(manifest: KubeObject): Promise<void> {
    try {
      const path = pathOf(this.#resource, this.#ref.namespace);
      await this.#send('create', { verb: 'create', path, query: { dryRun: 'All' }, body: manifest });
    } catch (error) {
      if (!hasCode(error, 409)) throw error;
    }
  }

  /** A JSON merge patch. */
  patch(live: KubeObject, patch: JsonObject): Promise<KubeObject> {
    const metadata = { ...objectAt(patch, 'metadata'), ...preconditions(live) };
    return this.#send('patch', { verb: 'patch', body: { ...patch, metadata } });
  }

  /** Gives the object if it lingers, and null if it is gone. */
  async delete(live: KubeObject, propagationPolicy: Propagation = 'Background'): Promise<KubeObject | null> {
    // Without a propagation policy, a Job's Pods would stay.
    const body = { preconditions: preconditions(live), propagationPolicy };
    const reply = await this.#unlessAbsent(this.#send('delete', { verb: 'delete', body }));
    return reply === null || reply.kind === 'Status' ? null : this.get();
  }

  #unlessAbsent(reply: Promise<KubeObject>): Promise<KubeObject | null> {
    return reply.catch((error: unknown) => (provesAbsent(error, this.#ref.name) ? null : Promise.reject(error)));
  }

  async #send(verb: string, request: Omit<ApiRequest, 'path'> & { path?: string }): Promise<KubeObject> {
    try {
      return await this.#client.request({
        path: pathOf(this.#resource, this.#ref.namespace, this.#ref.name),
        ...request,
      });
    } catch (error) {
      if (error instanceof ApiError) error.verb = verb;
      throw error;
    }
  }
}

function preconditions({ metadata: { uid, resourceVersion } }: KubeObject): { uid?: string; resourceVersion?: string } {
  return { uid, resourceVersion };
}
