import { keyOf, type ObjectMeta } from '@stackwire/api';
import { isLater } from '@stackwire/api/kubernetes';
import type { Client } from './client.ts';
import { listPages, type Selection } from './list.ts';
import { watch } from './watch.ts';

export interface StoreListener<T> {
  /** `ours` says that the change is the reply to `write`. Its echo on the watch is not reported. */
  onChange(key: string, before: T | undefined, after: T | undefined, ours: boolean): void;
  /** What is kept of an object, and told to `onChange`. It may be given its own result. By default, all of it. */
  abridge?(object: T): T;
  /** A failure of the watch, which is retried, or of `onChange`. */
  onError(error: unknown): void;
  /** The watch is open, for the first time or again. */
  onConnect?(): void;
}

/** Every object of a selection, by `namespace/name`, kept current by a watch and by our own writes. */
export class Store<T extends { metadata: ObjectMeta }> {
  readonly #client: Client;
  readonly #selection: Selection;
  readonly #listener: StoreListener<T>;
  readonly #objects = new Map<string, T>();
  /** Events that came while a write to their object was under way, and may be its echo. */
  readonly #held = new Map<string, { writes: number; events: (() => void)[] }>();
  #writtenSinceList: Set<string> | undefined;
  /** The version of the last list. A reply or a held event from before it may be of an object that has since gone. */
  #listedAt: string | undefined;

  constructor(client: Client, selection: Selection, listener: StoreListener<T>) {
    this.#client = client;
    this.#selection = selection;
    this.#listener = listener;
  }

  /** Resolves once the store is full, or the signal aborts. The watch goes on until then. */
  start(signal: AbortSignal): Promise<void> {
    return new Promise((filled) => {
      const following = watch<T>(
        this.#client,
        this.#selection,
        {
          sync: async () => {
            const version = await this.#relist(signal);
            filled();
            return version;
          },
          onChange: (change, object) => this.#observe(change === 'DELETED', object),
          onError: (error) => this.#listener.onError(error),
          onConnect: () => this.#listener.onConnect?.(),
        },
        signal,
      );
      void following.then(filled);
    });
  }

  get(key: string): T | undefined {
    return this.#objects.get(key);
  }

  get size(): number {
    return this.#objects.size;
  }

  values(): MapIterator<T> {
    return this.#objects.values();
  }

  /** Runs a request on one object and takes in its reply at once, where no older event can replace it. */
  async write(key: string, request: () => Promise<T>): Promise<T> {
    const held = this.#held.get(key) ?? { writes: 0, events: [] };
    this.#held.set(key, held);
    held.writes++;
    try {
      const object = await request();
      this.#writtenSinceList?.add(key);
      this.#take(key, object, true);
      return object;
    } finally {
      if (--held.writes === 0) {
        this.#held.delete(key);
        for (const deliver of held.events) deliver();
      }
    }
  }

  #observe(deleted: boolean, object: T): void {
    const key = keyOf(object);
    const version = object.metadata.resourceVersion;
    const deliver = (): void => {
      const known = this.#objects.get(key);
      if (!deleted) this.#take(key, object, false);
      else if (known !== undefined && !isLater(known.metadata.resourceVersion, version)) {
        this.#set(key, undefined, false);
      }
    };
    const held = this.#held.get(key);
    if (held === undefined) deliver();
    else held.events.push(deliver);
  }

  #take(key: string, object: T, ours: boolean): void {
    const known = this.#objects.get(key)?.metadata.resourceVersion ?? this.#listedAt;
    if (isLater(object.metadata.resourceVersion, known)) this.#set(key, object, ours);
  }

  #set(key: string, object: T | undefined, ours: boolean): void {
    const before = this.#objects.get(key);
    const after = object && this.#keep(object);
    if (after === undefined) this.#objects.delete(key);
    else this.#objects.set(key, after);
    try {
      this.#listener.onChange(key, before, after, ours);
    } catch (error) {
      // One odd object must not break the watch that all share, nor fail a write that has happened.
      this.#listener.onError(error);
    }
  }

  async #relist(signal: AbortSignal): Promise<string> {
    const written = (this.#writtenSinceList = new Set<string>());
    const listed = new Map<string, T>();
    let version = '';
    for await (const page of listPages<T>(this.#client, this.#selection, { signal })) {
      for (const object of page.items) listed.set(keyOf(object), this.#keep(object));
      version = page.metadata.resourceVersion;
    }
    this.#writtenSinceList = undefined;
    this.#listedAt = version;
    for (const key of new Set([...this.#objects.keys(), ...listed.keys()])) {
      const known = this.#objects.get(key)?.metadata.resourceVersion;
      const object = listed.get(key);
      const overtaken = written.has(key) && isLater(known, version);
      if (!overtaken && known !== object?.metadata.resourceVersion) this.#set(key, object, false);
    }
    return version;
  }

  /** Drops the field that is often most of an object, and that an update may leave out. */
  #keep(object: T): T {
    object.metadata.managedFields &&= undefined;
    try {
      return this.#listener.abridge?.(object) ?? object;
    } catch (error) {
      this.#listener.onError(error);
      return object;
    }
  }
}
