import { keyOf, type Output, type Stack } from '@stackwire/api';
import {
  hasCode,
  identityOf,
  NAMESPACES,
  OUTPUTS,
  refOf,
  STACKS,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import { isProblem, Problem, type ClusterFacts, type Kind, type ListQuery } from '@stackwire/engine';
import { formatSelector } from '@stackwire/engine/manifest';
import { listAll, type ApiRequest, type Client } from '@stackwire/kube';
import { listUpToLimit } from '../worlds/access.ts';
import { Kinds } from '../worlds/kinds.ts';
import { ObjectApi, type Caller } from '../worlds/object-api.ts';
import { refusalOf } from '../worlds/refusal.ts';
import { refTo } from './state.ts';

/** A cluster as the user may see it. Each object is read once, so that all Stacks see one instant of it. */
export class ClusterReader implements Caller {
  readonly who = 'you';
  readonly kinds: Kinds;
  readonly stacks = new Map<string, Stack>();
  readonly outputs = new Map<string, Output>();
  /** Whether the Stacks of every namespace could be listed. */
  seesAllStacks = false;
  readonly #client: Client;
  readonly #objects = new Map<string, Promise<KubeObject | null | Problem>>();
  readonly #served = new WeakSet<KubeObject>();
  readonly #labels = new Map<string, Record<string, string>>();

  constructor(client: Client) {
    this.#client = client;
    this.kinds = new Kinds(client);
  }

  request<T = KubeObject>(request: ApiRequest): Promise<T> {
    return this.#client.request<T>(request);
  }

  /** Loads every Stack and Output. A user who may not list them all gets those that lead on from these namespaces. */
  async survey(namespaces: Iterable<string>): Promise<void> {
    const [stacks, outputs, labelled] = await Promise.all(
      [STACKS, OUTPUTS, NAMESPACES].map((kind) => this.#keep(kind)),
    );
    this.seesAllStacks = stacks !== undefined;
    if (stacks && outputs && labelled) return;
    const visited = new Set([...namespaces, ...this.stacks.values().map(({ metadata }) => metadata.namespace)]);
    for (const namespace of visited) {
      if (!stacks) await this.#keep(STACKS, namespace);
      if (!labelled) this.#remember(await this.read(refTo(NAMESPACES, namespace)));
      const here =
        outputs?.filter(({ metadata }) => metadata.namespace === namespace) ?? (await this.#keep(OUTPUTS, namespace));
      for (const { status, spec } of (here ?? []) as Output[]) {
        const named = [...(status?.importers ?? []), ...(spec.exportTo?.namespaces ?? [])];
        for (const key of named) if (key !== '*') visited.add(key.replace(/\/.*/, ''));
      }
    }
  }

  namespaceLabels(name: string): Record<string, string> | undefined {
    return this.#labels.get(name);
  }

  cluster(): Promise<ClusterFacts | Problem> {
    return this.kinds.facts();
  }

  kind(apiVersion: string, kind: string): Promise<Kind | null | Problem> {
    return this.kinds.kind(apiVersion, kind);
  }

  /** Whether this is an object just as the API server gave it. */
  isLive(object: KubeObject): boolean {
    return this.#served.has(object);
  }

  /** Null for a kind that is not served, or not in that scope, as when the preview has replaced its CRD. */
  async api(ref: ObjectRef): Promise<ObjectApi | null | Problem> {
    const resource = await this.kinds.resource(ref.apiVersion, ref.kind);
    if (resource === null || isProblem(resource)) return resource;
    return resource.namespaced === (ref.namespace !== undefined) ? new ObjectApi(this, resource, ref) : null;
  }

  read(ref: ObjectRef): Promise<KubeObject | null | Problem> {
    const reading = this.#objects.get(keyFor(ref)) ?? this.#fetch(ref);
    this.#objects.set(keyFor(ref), reading);
    return reading;
  }

  async list({ apiVersion, kind, namespace, selector }: ListQuery): Promise<KubeObject[] | Problem> {
    const resource = await this.kinds.resource(apiVersion, kind);
    if (resource === null || isProblem(resource)) return resource ?? [];
    return listUpToLimit(this, resource, namespace, formatSelector(selector)).catch((error: unknown) =>
      refusalOf(error, { who: this.who, verb: 'list', resource, namespace }),
    );
  }

  async #fetch(ref: ObjectRef): Promise<KubeObject | null | Problem> {
    const api = await this.api(ref);
    if (api === null || isProblem(api)) return api;
    const object = await api.get().catch((error: unknown) => api.refusal(error));
    if (object !== null && !isProblem(object)) this.#served.add(object);
    return object;
  }

  /** Undefined if the user may not list them. */
  async #keep(resource: Resource, namespace?: string): Promise<KubeObject[] | undefined> {
    try {
      const objects = await listAll(this.#client, { resource, namespace });
      for (const object of objects) this.#remember(object);
      return objects;
    } catch (error) {
      if (hasCode(error, 403)) return undefined;
      throw error;
    }
  }

  #remember(object: KubeObject | null | Problem): void {
    if (object === null || isProblem(object)) return;
    this.#served.add(object);
    this.#objects.set(keyFor(refOf(object)), Promise.resolve(object));
    if (object.kind === STACKS.kind) this.stacks.set(keyOf(object), object as Stack);
    else if (object.kind === OUTPUTS.kind) this.outputs.set(keyOf(object), object as Output);
    else this.#labels.set(object.metadata.name, object.metadata.labels ?? {});
  }
}

const keyFor = (ref: ObjectRef): string => `${ref.apiVersion} ${identityOf(ref)}`;
