import { Multimap } from '@stackwire/engine/graph';

/** Things that a Stack can wait for, other than a change to an object that it reads. */
export type Topic =
  | `kinds/${string}` // what an API group serves; `kinds/*` for any group
  | `rights/${string}` // RBAC in a namespace; `rights/` for the cluster's
  | `account/${string}`
  | `namespace/${string}`
  | `stack/${string}`
  | `users/${string}`; // who imports an Output

export class Signals {
  readonly #listeners = new Multimap<() => void>();

  /** Gives the function that stops listening. */
  listen(topic: Topic, listener: () => void): () => void {
    this.#listeners.add(topic, listener);
    return () => this.#listeners.delete(topic, listener);
  }

  emit(topic: Topic): void {
    for (const listener of this.#listeners.get(topic)) listener();
  }
}
