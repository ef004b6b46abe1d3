import type { ObjectMeta } from '@stackwire/api';
import type { Resource } from '@stackwire/api/kubernetes';
import type { Topic } from '@stackwire/engine';
import type { Topics } from '../watches/topics.ts';

interface Held {
  close(): void;
  /** The memory that `evict` would free. */
  readonly bytes?: number;
  evict?(): void;
}

/** What one Stack keeps between passes: the answers that it got, and what it listens for. */
export class Subscriptions {
  /** Wakes the Stack. A change to an object comes with that object. */
  readonly wake: (resource?: Resource, changed?: ObjectMeta) => void;
  readonly #topics: Topics;
  readonly #onSignal = (): void => this.wake();
  /** Each with the number of the last pass that asked for it. */
  readonly #held = new Map<string, { held: Held; pass: number }>();
  #pass = 0;

  constructor(topics: Topics, wake: Subscriptions['wake']) {
    this.#topics = topics;
    this.wake = wake;
  }

  /** Runs a pass. What it does not ask for again is dropped when it ends. */
  async during<T>(pass: () => Promise<T>): Promise<T> {
    this.#pass++;
    try {
      return await pass();
    } finally {
      this.#dropBefore(this.#pass);
    }
  }

  hold<T extends Held>(key: string, create: () => T): T {
    let entry = this.#held.get(key);
    if (entry === undefined) this.#held.set(key, (entry = { held: create(), pass: this.#pass }));
    entry.pass = this.#pass;
    return entry.held as T;
  }

  listen(topic: Topic): void {
    this.hold(topic, () => ({ close: this.#topics.listen(topic, this.#onSignal) }));
  }

  get bytes(): number {
    let sum = 0;
    for (const { held } of this.#held.values()) sum += held.bytes ?? 0;
    return sum;
  }

  /** Drops the answers, and goes on listening. Not for use during a pass. */
  evict(): void {
    for (const { held } of this.#held.values()) held.evict?.();
  }

  close(): void {
    this.#dropBefore(Infinity);
  }

  #dropBefore(first: number): void {
    this.#held.forEach(({ held, pass }, key) => {
      if (pass >= first) return;
      this.#held.delete(key);
      held.close();
    });
  }
}
