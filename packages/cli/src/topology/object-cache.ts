import { keyIn, keyOf, type ObjectMeta } from '@stackwire/api';
import { unlessForbidden, type Resource } from '@stackwire/api/kubernetes';
import { listAll, type Client } from '@stackwire/kube';

/** Past this many namespaces, one list of the whole cluster is cheaper, for a user who may ask for it. */
export const MOST_NAMESPACES_ONE_BY_ONE = 12;

/** The objects of one kind that have been read. */
export class ObjectCache<T extends { metadata: ObjectMeta }> {
  readonly objects = new Map<string, T>();
  readonly #client: Client;
  readonly #resource: Resource;
  /** Whether each list was allowed, by namespace. That of the whole cluster is under `undefined`. */
  readonly #lists = new Map<string | undefined, Promise<boolean>>();
  readonly #listed = new Set<string | undefined>();
  readonly #asked = new Set<string>();

  constructor(client: Client, resource: Resource) {
    this.#client = client;
    this.#resource = resource;
  }

  covers(namespace: string | undefined): boolean {
    return this.#listed.has(undefined) || this.#listed.has(namespace);
  }

  async list(namespace: string | undefined): Promise<true> {
    for (const object of await listAll<T>(this.#client, { resource: this.#resource, namespace })) {
      this.objects.set(keyOf(object), object);
    }
    this.#listed.add(namespace);
    return true;
  }

  async tryList(namespace: string | undefined): Promise<boolean> {
    if (this.covers(namespace)) return true;
    const allowed = this.#lists.get(namespace) ?? unlessForbidden(this.list(namespace)).then(Boolean);
    this.#lists.set(namespace, allowed);
    return allowed;
  }

  async get(namespace: string | undefined, name: string): Promise<void> {
    const object = await this.#client.get<T>(this.#resource, namespace, name);
    if (object !== null) this.objects.set(keyOf(object), object);
  }

  /** Reads the object with all beside it, or else alone. False if there was nothing left to try. */
  async seek(namespace: string | undefined, name: string): Promise<boolean> {
    const key = keyIn(namespace, name);
    if (this.covers(namespace) || this.#asked.has(key)) return false;
    this.#asked.add(key);
    if (!(await this.tryList(namespace))) await unlessForbidden(this.get(namespace, name));
    return true;
  }
}
