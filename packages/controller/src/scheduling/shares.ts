import { SLICE_MS } from '@stackwire/engine';
import { pause } from '@stackwire/kube';
import { PassShare } from './pass-share.ts';

const MIB = 1024 * 1024;
/** What a namespace's passes may hold beside its first large one, before large ones wait, and before all do. */
const BESIDE_FIRST_BYTES = 12 * MIB;
const MOST_BESIDE_FIRST_BYTES = 40 * MIB;

/** What the running passes of one namespace use. */
interface Tenant {
  passes: number;
  bytes: number;
  /** The large pass that goes on while the others wait, so that each ends in turn and frees what it holds. */
  first?: PassShare | undefined;
  /** Since its last rest. */
  busyMs: number;
  rest?: Promise<void> | undefined;
}

/**
 * Shares time and memory among the passes that are running. It goes by what they use as they run, so it holds for a
 * first pass, and for one that is far costlier than the last.
 */
export class Shares {
  readonly #mostBytes: number;
  readonly #tenants = new Map<string, Tenant>();
  /** Each namespace's first large pass, oldest first. Past `mostBytes`, only the oldest goes on. */
  readonly #firsts = new Set<PassShare>();
  #bytes = 0;
  #freed: PromiseWithResolvers<void> | undefined;

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes;
  }

  /** Bytes by namespace. */
  usage(): [string, number][] {
    return [...this.#tenants].map(([namespace, { bytes }]) => [namespace, bytes]);
  }

  async during<T>(namespace: string, pass: (share: PassShare) => Promise<T>): Promise<T> {
    const tenant = this.#tenants.get(namespace) ?? { passes: 0, bytes: 0, busyMs: 0 };
    this.#tenants.set(namespace, tenant);
    tenant.passes++;
    let ended = false;
    const share: PassShare = new PassShare({
      wait: (large) => (ended ? undefined : (tenant.rest ?? this.#waitForRoom(tenant, share, large))),
      ran: (ms) => restAfter(tenant, ms),
      hold: (bytes) => (ended ? undefined : this.#hold(tenant, bytes)),
    });
    try {
      return await pass(share);
    } finally {
      ended = true;
      if (this.#firsts.delete(share)) tenant.first = undefined;
      this.#hold(tenant, -share.bytes);
      this.#announceRoom();
      // A rest outlasts its pass, or a row of passes with one long step each would have none.
      const leave = (): void => {
        if (--tenant.passes === 0) this.#tenants.delete(namespace);
      };
      if (tenant.rest === undefined) leave();
      else void tenant.rest.then(leave);
    }
  }

  #hold(tenant: Tenant, bytes: number): void {
    tenant.bytes += bytes;
    this.#bytes += bytes;
    if (bytes < 0) this.#announceRoom();
  }

  #announceRoom(): void {
    this.#freed?.resolve();
    this.#freed = undefined;
  }

  #waitForRoom(tenant: Tenant, pass: PassShare, large: boolean): Promise<void> | undefined {
    const beside = (): number => tenant.bytes - (tenant.first?.bytes ?? 0);
    if (!large && beside() < MOST_BESIDE_FIRST_BYTES) return undefined;
    if (tenant.first === undefined) this.#firsts.add((tenant.first = pass));
    const mayGo =
      this.#bytes < this.#mostBytes
        ? tenant.first === pass || beside() < BESIDE_FIRST_BYTES
        : this.#firsts.values().next().value === pass;
    return mayGo ? undefined : (this.#freed ??= Promise.withResolvers()).promise;
  }
}

/** Another tenant's change takes many turns of the event loop, and must not meet a long step in each. */
function restAfter(tenant: Tenant, stepMs: number): void {
  tenant.busyMs += stepMs;
  if (tenant.busyMs < SLICE_MS) return;
  tenant.busyMs = 0;
  tenant.rest = pause(stepMs).then(() => (tenant.rest = undefined));
}
