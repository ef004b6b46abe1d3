/** Items handed out one namespace at a time, so that no tenant's backlog holds up another. */
export class FairQueue<T> {
  readonly #byNamespace = new Map<string, Set<T>>();

  get size(): number {
    return this.#byNamespace.values().reduce((sum, items) => sum + items.size, 0);
  }

  get isEmpty(): boolean {
    return this.#byNamespace.size === 0;
  }

  add(namespace: string, item: T): void {
    this.#byNamespace.set(namespace, (this.#byNamespace.get(namespace) ?? new Set<T>()).add(item));
  }

  delete(namespace: string, item: T): void {
    const items = this.#byNamespace.get(namespace);
    if (items?.delete(item) && items.size === 0) this.#byNamespace.delete(namespace);
  }

  /** The oldest item of the first namespace that may have another. That namespace then goes to the back. */
  take(mayRun: (namespace: string) => boolean): T | undefined {
    for (const [namespace, items] of this.#byNamespace) {
      if (!mayRun(namespace)) continue;
      const item = items.values().next().value as T;
      items.delete(item);
      this.#byNamespace.delete(namespace);
      if (items.size > 0) this.#byNamespace.set(namespace, items);
      return item;
    }
    return undefined;
  }
}
