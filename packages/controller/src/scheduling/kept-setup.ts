import type { Stack } from '@stackwire/api';
import { Lane, setUp, type Setup, type Share } from '@stackwire/engine';
import { forgetCompiled } from '@stackwire/engine/compile';
import type { CacheBudget, Evictable } from '../live/cache-budget.ts';

/** A smaller program takes about as much as the Stack itself. */
const EVICTABLE_FROM_BYTES = 64 * 1024;

/** A Stack's setup between passes. A large program of its own counts against the cache, and is compiled again if evicted. */
export class KeptSetup implements Evictable {
  current: Setup | undefined;
  readonly #evictable: boolean;
  #closed = false;
  readonly #namespace: string;
  readonly #budget: CacheBudget;

  constructor(stack: Stack, setup: Setup, budget: CacheBudget) {
    this.#evictable = stack.spec.templateRef === undefined && (setup.program?.bytes ?? 0) >= EVICTABLE_FROM_BYTES;
    if (this.#evictable) forgetCompiled(stack.spec);
    this.#namespace = setup.namespace;
    this.#budget = budget;
    this.#keep(setup);
  }

  /** `stack` has the spec that this was made for. */
  async restore(stack: Stack, share: Share): Promise<Setup> {
    return new Lane(share).run(() => {
      const setup = setUp(stack, undefined);
      share.hold(setup.program?.bytes ?? 0);
      forgetCompiled(stack.spec);
      if (!this.#closed) this.#keep(setup);
      return setup;
    });
  }

  evict(): void {
    this.current = undefined;
  }

  close(): void {
    this.#closed = true;
    this.#budget.release(this.#namespace, this);
  }

  #keep(setup: Setup): void {
    this.current = setup;
    if (this.#evictable) this.#budget.keep(this.#namespace, this, setup.program?.bytes ?? 0);
  }
}
