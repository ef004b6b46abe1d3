import type { ObjectMeta } from '@stackwire/api';
import { hasCode, LEASES, pathOf } from '@stackwire/api/kubernetes';
import { pause } from './backoff.ts';
import type { Client } from './client.ts';

interface LeaseObject {
  metadata: ObjectMeta;
  spec?: {
    holderIdentity?: string;
    leaseDurationSeconds?: number;
    acquireTime?: string;
    renewTime?: string;
    leaseTransitions?: number;
  };
}

export interface LeaseOptions {
  namespace: string;
  name: string;
  identity: string;
  seconds: number;
  onError(error: unknown): void;
}

/** Elects one replica. Expiry is judged by the local clock alone, so clocks need not agree. */
export class Lease {
  readonly #client: Client;
  readonly #options: LeaseOptions;
  readonly #retryMs: number;
  /** How long a renewal lets us write: two thirds of what the others wait. */
  readonly #renewDeadlineMs: number;
  #last: LeaseObject | null = null;
  #lastChanged = 0;
  #renewed: { monotonic: number; wall: number } | undefined;

  constructor(client: Client, options: LeaseOptions) {
    this.#client = client;
    this.#options = options;
    this.#retryMs = (options.seconds * 2000) / 15;
    this.#renewDeadlineMs = (options.seconds * 2000) / 3;
  }

  /** Read from the clocks, not set by a timer, so it is false the instant that a paused process resumes. */
  get held(): boolean {
    if (this.#renewed === undefined) return false;
    // The monotonic clock stands still while a machine is suspended.
    return (
      Math.max(performance.now() - this.#renewed.monotonic, Date.now() - this.#renewed.wall) < this.#renewDeadlineMs
    );
  }

  /** Resolves when the Lease is ours, or the signal aborts. */
  async acquire(signal: AbortSignal): Promise<void> {
    this.#renewed = undefined;
    while (!signal.aborted && !(await this.#claim(false))) await pause(this.#retryMs / 2, signal);
  }

  /** Renews, and resolves when the Lease is lost or the signal aborts. */
  async keep(signal: AbortSignal): Promise<void> {
    let renewed = true;
    for (;;) {
      await pause(renewed ? this.#retryMs : this.#retryMs / 4, signal);
      if (signal.aborted || !this.held) return;
      renewed = await this.#claim(renewed);
    }
  }

  /** Lets another replica take over without waiting for expiry. */
  async release(): Promise<void> {
    if (!this.held || this.#last === null) return;
    this.#renewed = undefined;
    await this.#write({ ...this.#last.spec, holderIdentity: '' }).catch((error: unknown) =>
      this.#options.onError(error),
    );
  }

  async #claim(lastIsCurrent: boolean): Promise<boolean> {
    const { namespace, name, identity, seconds } = this.#options;
    try {
      if (!lastIsCurrent) this.#see(await this.#client.get<LeaseObject>(LEASES, namespace, name, this.#deadline()));
      const spec = this.#last?.spec ?? {};
      const ours = spec.holderIdentity === identity;
      if (spec.holderIdentity && !ours) {
        this.#renewed = undefined;
        if (performance.now() - this.#lastChanged < (spec.leaseDurationSeconds ?? seconds) * 1000) return false;
      }
      const began = { monotonic: performance.now(), wall: Date.now() };
      const now = new Date(began.wall).toISOString().replace('Z', '000Z');
      const acquired = ours ? spec : { acquireTime: now, leaseTransitions: (spec.leaseTransitions ?? -1) + 1 };
      await this.#write({ ...acquired, holderIdentity: identity, leaseDurationSeconds: seconds, renewTime: now });
      this.#renewed = began;
      return true;
    } catch (error) {
      if (!hasCode(error, 409)) this.#options.onError(error);
      return false;
    }
  }

  async #write(spec: LeaseObject['spec']): Promise<void> {
    const { namespace, name } = this.#options;
    const metadata = this.#last?.metadata ?? { name };
    const written = await this.#client.request<LeaseObject>({
      verb: this.#last === null ? 'create' : 'update',
      path: pathOf(LEASES, namespace, this.#last === null ? undefined : name),
      body: { apiVersion: LEASES.apiVersion, kind: LEASES.kind, metadata, spec },
      ...this.#deadline(),
    });
    this.#see(written);
  }

  #see(lease: LeaseObject | null): void {
    if (lease?.metadata.resourceVersion !== this.#last?.metadata.resourceVersion) this.#lastChanged = performance.now();
    this.#last = lease;
  }

  #deadline(): { signal: AbortSignal } {
    return { signal: AbortSignal.timeout(Math.round(this.#renewDeadlineMs / 2)) };
  }
}
