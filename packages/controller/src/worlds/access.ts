import { identityOf, isNamespace, type KubeObject, type ObjectRef, type Resource } from '@stackwire/api/kubernetes';
import { isProblem, Problem, type ListQuery } from '@stackwire/engine';
import { formatSelector } from '@stackwire/engine/manifest';
import { LIMITS } from '@stackwire/expr';
import { listPages, Semaphore, type ApiRequest, type Client } from '@stackwire/kube';
import type { MetadataWatch, MetadataWatches } from '../watches/metadata-watch.ts';
import type { Kinds } from './kinds.ts';
import type { Memory } from './memory.ts';
import { ObjectApi, type Caller } from './object-api.ts';
import { refusalOf } from './refusal.ts';
import { ListSlot, ObjectSlot, type Slot } from './slots.ts';

/** Requests that one pass has under way, so that a large `forEach` leaves connections for other Stacks. */
const REQUESTS_AT_ONCE = 16;

export interface Cluster {
  /** Empty for the local one. */
  id: string;
  client: Client;
  kinds: Kinds;
  doorbells: MetadataWatches;
  /** Answers from this namespace that are older than this time must be asked for again. */
  trustedSince(namespace: string | undefined): number;
}

/** One pass's way into one cluster, as one user. Whatever it reads, it listens for. */
export class Access implements Caller {
  readonly cluster: Cluster;
  readonly who: string;
  readonly remote: boolean;
  /** A `read` or `list` was answered from an earlier pass. */
  reusedRead = false;
  /** Something was read that no watch covers. */
  unwatched = false;
  readonly #user: string | undefined;
  readonly #memory: Memory;
  readonly #began = performance.now();
  #semaphore: Semaphore | undefined;

  constructor(cluster: Cluster, memory: Memory, who: string, user?: string) {
    this.cluster = cluster;
    this.#memory = memory;
    this.who = who;
    this.#user = user;
    this.remote = cluster.id !== '';
  }

  request<T = KubeObject>(request: ApiRequest): Promise<T> {
    this.#semaphore ??= new Semaphore(REQUESTS_AT_ONCE);
    return this.#semaphore.run(() => this.cluster.client.request<T>({ ...request, as: this.#user }));
  }

  /** For a kind that was there a moment ago, when the evaluator asked. */
  async resource({ apiVersion, kind }: Pick<ObjectRef, 'apiVersion' | 'kind'>): Promise<Resource | Problem> {
    const resource = await this.cluster.kinds.resource(apiVersion, kind);
    return (
      resource ?? new Problem('WaitingForKind', `the cluster does not serve ${kind} in ${apiVersion}`, { retry: true })
    );
  }

  /** Each `purpose` has a slot of its own, so that what one writes is news to the others. */
  slot(purpose: string, resource: Resource, ref: ObjectRef): ObjectSlot {
    const memory = this.#memory;
    return memory.hold(
      `${this.cluster.id}/${purpose}/${resource.apiVersion}/${identityOf(ref)}`,
      () => new ObjectSlot(this.#bell(resource, ref.namespace), ringer(memory, resource), ref.namespace, ref.name),
    );
  }

  trustedSince(ref: ObjectRef): number {
    return this.cluster.trustedSince(isNamespace(ref) ? ref.name : ref.namespace);
  }

  async read(ref: ObjectRef, resource: Resource): Promise<KubeObject | null | Problem> {
    const api = new ObjectApi(this, resource, ref);
    const slot = this.slot('read', resource, ref);
    return this.#answer(slot, this.trustedSince(ref), () => api.get()).catch((error: unknown) => api.refusal(error));
  }

  async list(query: ListQuery): Promise<KubeObject[] | Problem> {
    const resource = await this.resource(query);
    if (isProblem(resource)) return resource;
    const { namespace, selector } = query;
    const labelSelector = formatSelector(selector);
    const slot = this.#memory.hold(
      `${this.cluster.id}/list/${resource.apiVersion}/${resource.kind}/${namespace ?? ''}/${labelSelector}`,
      () => new ListSlot(this.#bell(resource, namespace), ringer(this.#memory, resource), namespace, selector),
    );
    const fetch = (): Promise<KubeObject[]> => listUpToLimit(this, resource, namespace, labelSelector);
    return this.#answer(slot, this.cluster.trustedSince(namespace), fetch).catch((error: unknown) =>
      refusalOf(error, { who: this.who, remote: this.remote, verb: 'list', resource, namespace }),
    );
  }

  async #answer<T>(slot: Slot<T>, trustedSince: number, request: () => Promise<T>): Promise<T> {
    const since = Math.min(this.#began, Math.max(trustedSince, this.#memory.readsExpiredAt));
    const recalled = slot.recall(since);
    if (recalled !== undefined) {
      this.reusedRead ||= slot.askedAt < this.#began;
      return recalled;
    }
    const answer = await slot.ask(request);
    this.unwatched ||= slot.bell.refused;
    return answer;
  }

  /** In another cluster we watch with the tenant's credentials, which may reach one namespace only. */
  #bell(resource: Resource, namespace: string | undefined): MetadataWatch {
    return this.cluster.doorbells.for(resource, this.remote ? namespace : undefined);
  }
}

/** Made apart from any `Access`, since a slot outlives the pass that opened it. */
function ringer(memory: Memory, resource: Resource): ConstructorParameters<typeof ObjectSlot>[1] {
  return (changed) => memory.ring(resource, changed);
}

/** Stops just past the limit, which is enough for the evaluator to report it. */
export async function listUpToLimit(
  caller: Pick<Caller, 'request'>,
  resource: Resource,
  namespace: string | undefined,
  labelSelector: string,
): Promise<KubeObject[]> {
  const objects: KubeObject[] = [];
  for await (const page of listPages(caller, { resource, namespace, labelSelector })) {
    if (objects.push(...page.items) > LIMITS.listedObjects) break;
  }
  return objects;
}
