import {
  hasCode,
  pathOf,
  provesAbsent,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import type { Problem } from '@stackwire/engine';
import type { JsonObject } from '@stackwire/expr/json';
import type { ApiRequest } from '@stackwire/kube';
import { refusalOf, type Attempt } from './refusal.ts';

/** Someone who makes requests, and how to name them in a refusal. */
export interface Caller extends Pick<Attempt, 'who' | 'remote'> {
  request<T = KubeObject>(request: ApiRequest): Promise<T>;
}

export interface ApplyOptions {
  manager: string;
  force: boolean;
  dryRun?: boolean;
}

/** The requests that concern one object. Each write is conditional on the state that its caller saw. */
export class ObjectApi {
  readonly #caller: Caller;
  readonly #resource: Resource;
  readonly #ref: ObjectRef;
  #verb = 'get';

  constructor(caller: Caller, resource: Resource, ref: ObjectRef) {
    this.#caller = caller;
    this.#resource = resource;
    this.#ref = ref;
  }

  /** Describes the failure of the latest request. */
  refusal(error: unknown): Problem {
    const { who, remote } = this.#caller;
    const { namespace, name } = this.#ref;
    return refusalOf(error, { who, remote, verb: this.#verb, resource: this.#resource, namespace, name });
  }

  async get(): Promise<KubeObject | null> {
    try {
      return await this.#send('get', { verb: 'get' });
    } catch (error) {
      if (provesAbsent(error, this.#ref.name)) return null;
      throw error;
    }
  }

  /** With `live` null it only creates, and otherwise only updates that very version. Either fails a precondition if not. */
  apply(manifest: KubeObject, live: KubeObject | null, { manager, force, dryRun }: ApplyOptions): Promise<KubeObject> {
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

  /** Changes who owns which fields, and no value. With no `managedFields` there is nothing to do. */
  async setManagedFields(live: KubeObject, managedFields: JsonObject[] | undefined): Promise<KubeObject> {
    if (managedFields === undefined) return live;
    return this.#send('patch', { verb: 'patch', body: { metadata: { ...preconditions(live), managedFields } } });
  }

  /** Gives the object if it lingers, and null if it is gone. */
  async delete(live: KubeObject): Promise<KubeObject | null> {
    try {
      // Without a propagation policy, a Job's Pods would stay.
      const body = { preconditions: preconditions(live), propagationPolicy: 'Background' };
      if ((await this.#send('delete', { verb: 'delete', body })).kind === 'Status') return null;
    } catch (error) {
      if (provesAbsent(error, this.#ref.name)) return null;
      throw error;
    }
    return this.get();
  }

  #send(verb: string, request: Omit<ApiRequest, 'path'> & { path?: string }): Promise<KubeObject> {
    this.#verb = verb;
    return this.#caller.request({ path: pathOf(this.#resource, this.#ref.namespace, this.#ref.name), ...request });
  }
}

function preconditions({ metadata: { uid, resourceVersion } }: KubeObject): { uid?: string; resourceVersion?: string } {
  return { uid, resourceVersion };
}
