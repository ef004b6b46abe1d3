import PQueue from 'p-queue';
import { hasCode } from '@stackwire/api/kubernetes';
import { paced } from '@stackwire/engine';
import { backoffMs, LONGEST_TIMER_MS, pause } from '@stackwire/kube';

const BATCH_MS = 200;

export interface BatchQueueOptions {
  /** Gives the milliseconds after which to look at the key again, if time alone may change something. */
  sync(key: string): Promise<number | undefined>;
  /** The key is tried again, after a backoff. A conflict, or an object that has gone, is not reported. */
  onError(key: string, error: unknown): void;
  signal: AbortSignal;
}

/** Gathers keys for a moment and then syncs each once, so that many changes cost one write. */
export class BatchQueue {
  readonly #options: BatchQueueOptions;
  /** Each with its count of failures in a row. */
  readonly #due = new Map<string, number>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #working = false;

  constructor(options: BatchQueueOptions) {
    this.#options = options;
  }

  get pending(): number {
    return this.#due.size + Number(this.#working);
  }

  schedule(key: string, failures = 0): void {
    this.#due.set(key, failures);
    if (!this.#working) void this.#work();
  }

  async #work(): Promise<void> {
    const { signal } = this.#options;
    this.#working = true;
    while (this.#due.size > 0) {
      await pause(BATCH_MS, signal);
      if (signal.aborted) return;
      const queue = new PQueue({ concurrency: 4 });
      for (const [key, failures] of this.#due) void queue.add(() => paced(() => this.#sync(key, failures)));
      this.#due.clear();
      await queue.onIdle();
    }
    this.#working = false;
  }

  async #sync(key: string, failures: number): Promise<void> {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
    try {
      this.#later(key, 0, (await this.#options.sync(key)) ?? Infinity);
    } catch (error) {
      if (!hasCode(error, 404, 409)) this.#options.onError(key, error);
      this.#later(key, failures + 1, backoffMs(failures, BATCH_MS, 30_000));
    }
  }

  #later(key: string, failures: number, ms: number): void {
    if (ms === Infinity) return;
    const delay = Math.min(Math.max(0, ms - BATCH_MS), LONGEST_TIMER_MS);
    this.#timers.set(key, setTimeout(() => this.schedule(key, failures), delay).unref());
  }
}
