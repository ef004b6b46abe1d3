import { namespaceOf } from '@stackwire/api';
import { LIMITS } from '@stackwire/expr';

/** One expression's whole budget takes about this long. */
const EXPRESSION_MS = 100;
const COSTLY_FROM_MS = 20;

/** Which Stacks keep the process busy, as far as their passes have shown. */
export class Costs {
  readonly #costlyMs = new Map<string, number>();
  /** By namespace, the Stack that has just turned out costly. */
  readonly #surprises = new Map<string, string>();

  /** About how long the Stack's last pass kept the process busy, if that was long enough to matter. */
  of(key: string): number | undefined {
    return this.#costlyMs.get(key);
  }

  /** The last of its Stacks to run as a cheap one was costly, so the next may be too. */
  isSuspect(namespace: string): boolean {
    return this.#surprises.has(namespace);
  }

  /** `cost` is in the units of an expression's budget. */
  record(key: string, cost: number): void {
    const ms = (cost / LIMITS.expressionCost) * EXPRESSION_MS;
    const ranAsCheap = !this.#costlyMs.has(key);
    if (ms >= COSTLY_FROM_MS) {
      this.#costlyMs.set(key, ms);
      if (ranAsCheap) this.#surprises.set(namespaceOf(key), key);
    } else {
      this.#costlyMs.delete(key);
      if (ranAsCheap) this.#surprises.delete(namespaceOf(key));
    }
  }

  /** The Stack has a new spec, or is gone. */
  forget(key: string): void {
    this.#costlyMs.delete(key);
    if (this.#surprises.get(namespaceOf(key)) === key) this.#surprises.delete(namespaceOf(key));
  }
}
