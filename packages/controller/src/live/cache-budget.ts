/** Something that is kept only to save work. */
export interface Evictable {
  evict(): void;
}

/** Bounds what is kept between passes. The namespace that holds the most loses what it has not used for longest. */
export class CacheBudget {
  readonly #mostBytes: number;
  readonly #tenants = new Map<string, { bytes: number; entries: Map<Evictable, number> }>();
  #bytes = 0;

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes;
  }

  /** Bytes by namespace. */
  usage(): [string, number][] {
    return [...this.#tenants].map(([namespace, { bytes }]) => [namespace, bytes]);
  }

  /** Counts the entry as just used. It may be evicted at once. */
  keep(namespace: string, entry: Evictable, bytes: number): void {
    this.release(namespace, entry);
    if (bytes > this.#mostBytes) return entry.evict();
    const tenant = this.#tenants.get(namespace) ?? { bytes: 0, entries: new Map<Evictable, number>() };
    this.#tenants.set(namespace, tenant);
    tenant.entries.set(entry, bytes);
    tenant.bytes += bytes;
    this.#bytes += bytes;
    while (this.#bytes > this.#mostBytes) this.#evictOne();
  }

  /** Stops counting the entry, and so keeps it from being evicted. */
  release(namespace: string, entry: Evictable): void {
    const tenant = this.#tenants.get(namespace);
    const bytes = tenant?.entries.get(entry);
    if (tenant === undefined || bytes === undefined) return;
    tenant.entries.delete(entry);
    tenant.bytes -= bytes;
    this.#bytes -= bytes;
    if (tenant.entries.size === 0) this.#tenants.delete(namespace);
  }

  #evictOne(): void {
    const [namespace, { entries }] = this.#tenants.entries().reduce((a, b) => (b[1].bytes > a[1].bytes ? b : a));
    const oldest = entries.keys().next().value as Evictable;
    this.release(namespace, oldest);
    oldest.evict();
  }
}
