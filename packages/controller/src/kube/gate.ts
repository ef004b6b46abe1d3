import { FairQueue } from './fair-queue.ts';
import { Places } from './places.ts';

/** Lets so many requests run at once. Those that have to wait go by turns among their namespaces. */
export class Gate {
  readonly #places: Places;
  #waiting: FairQueue<() => void> | undefined;

  constructor(most: number) {
    this.#places = new Places(most);
  }

  async run<T>(request: () => Promise<T>, namespace = ''): Promise<T> {
    if (this.#places.hasRoomFor(namespace)) this.#places.take(namespace);
    else await this.#wait(namespace);
    try {
      return await request();
    } finally {
      this.#places.free(namespace);
      this.#waiting?.take((next) => this.#places.hasRoomFor(next))?.();
    }
  }

  /** The place is taken in the instant that it is handed on, so no newcomer gets in between. */
  #wait(namespace: string): Promise<void> {
    return new Promise((resolve) =>
      (this.#waiting ??= new FairQueue()).add(namespace, () => resolve(this.#places.take(namespace))),
    );
  }
}
