import { keyOf, namespaceOf, type ObjectMeta, type Stack } from '@stackwire/api';
import { describeRef, identityOf, isRemote, type Resource } from '@stackwire/api/kubernetes';
import { accountOf, userOf, type CarryOver, type PassResult, type Setup } from '@stackwire/engine';
import { backoffMs, pause } from '@stackwire/kube';
import { LiveBackend } from '../live/backend.ts';
import { newerCause, NO_CAUSE, type Cause } from '../live/causes.ts';
import { REMOTE_POLL_MS } from '../live/remotes.ts';
import type { Services, StackState } from '../live/services.ts';
import { Subscriptions } from '../live/subscriptions.ts';
import { Throttle } from '../live/throttle.ts';
import { describeBug } from '../runtime/bug.ts';
import type { Metrics } from '../runtime/metrics.ts';
import { listenAhead, readsAnything } from '../watches/listen-ahead.ts';
import type { Topics } from '../watches/topics.ts';
import { Costs } from './costs.ts';
import { KeptSetup } from './kept-setup.ts';
import { SMALL_REPLY_BYTES, type PassShare } from './pass-share.ts';
import { Scheduler } from './scheduler.ts';

/** How long a start waits for watches that only decide which Stack goes first. */
const LISTEN_AHEAD_MS = 2000;
/** The least of the resync period that passes before a Stack runs again, and so the age at which answers expire. */
export const RESYNC_JITTER = 0.75;

const MOST_TRIGGERS = 3;
/** Taking in a reply keeps the process busy too. */
const FETCHED_BYTES_PER_UNIT = 4;

interface Tracked {
  key: string;
  setup: KeptSetup;
  /** Its spec names another cluster. */
  remote?: boolean;
  /** The Stack's UID and account. What was read as one account is never shown to another. */
  identity?: string;
  state?: StackState | undefined;
  carryOver: CarryOver;
  cause: Cause;
  /** The objects whose change has woken it since its last pass began. */
  triggers?: string[] | undefined;
  /** When the oldest change that it has not acted on was seen. */
  wokenAt?: number | undefined;
  /** Its last pass met a refusal, so what wakes it may be an object that it has no right to know of. */
  refused?: boolean;
  failures: number;
  /** Its spec or template has changed since `setup`. It is woken once that has caught up. */
  outdated?: boolean;
  timer?: NodeJS.Timeout;
  /** The Stacks that it shared a cycle with in its last pass. */
  component?: Set<string> | undefined;
}

export interface RunnerOptions {
  /** The controller's own user name. */
  self: string;
  concurrency: number;
  resyncMs: number;
  teardownGraceMs: number;
  signal: AbortSignal;
}

/** Runs passes: it keeps each Stack's state between them, and sets the time of the next. */
export class Runner {
  readonly scheduler: Scheduler;
  readonly #tracked = new Map<string, Tracked>();
  /** Work that is no pass, by its key in the scheduler. Each gives what its expressions cost. */
  readonly #jobs = new Map<string, () => Promise<number>>();
  readonly #costs = new Costs();
  readonly #services: Services;
  readonly #topics: Topics;
  readonly #metrics: Metrics;
  readonly #options: RunnerOptions;

  constructor(services: Services, topics: Topics, metrics: Metrics, options: RunnerOptions) {
    this.#services = services;
    this.#topics = topics;
    this.#metrics = metrics;
    this.#options = options;
    this.scheduler = new Scheduler({
      concurrency: options.concurrency,
      run: (key) =>
        this.#jobs.has(key)
          ? this.#runJob(key)
          : services.shares.during(namespaceOf(key), (share) => this.#run(key, share)),
      blocker: (key, busy) => {
        const [found] = services.cache.graph.allUpstream(key).find(([upstream]) => busy(upstream)) ?? [];
        return found !== undefined && services.cache.graph.cycle(key) === undefined ? found : undefined;
      },
      costMs: (key) => this.#costs.of(stackOfTask(key)),
      isSuspect: (namespace) => this.#costs.isSuspect(namespace),
      isRemote: (key) =>
        this.#tracked.get(key)?.remote === true ||
        (services.cache.stack(key)?.status?.inventory?.some(isRemote) ?? false),
    });
    options.signal.addEventListener('abort', () => this.#tracked.forEach((_, key) => this.untrack(key)));
  }

  track(stack: Stack, made: Setup): void {
    const { key } = made;
    this.#tracked.get(key)?.setup.close();
    const setup = new KeptSetup(stack, made, this.#services.cacheBudget);
    const tracked = this.#tracked.get(key) ?? { key, setup, carryOver: {}, cause: NO_CAUSE, failures: 0 };
    this.#tracked.set(key, Object.assign(tracked, { setup, remote: usesOtherClusters(made), outdated: false }));
    this.#costs.forget(key);
  }

  /** Keeps the Stack from running until it is tracked anew. */
  outdate(key: string): void {
    const tracked = this.#tracked.get(key);
    if (tracked !== undefined) tracked.outdated = true;
  }

  untrack(key: string): void {
    const tracked = this.#tracked.get(key);
    this.#tracked.delete(key);
    this.#costs.forget(key);
    clearTimeout(tracked?.timer);
    tracked?.setup.close();
    this.#closeState(key, tracked?.state);
    for (const other of tracked?.component ?? []) this.wake(other);
  }

  /** The reason for which the Stack's last pass could not store its status. */
  unstored(key: string): string | undefined {
    return this.#tracked.get(key)?.carryOver.unstored;
  }

  /** Queues every Stack's first pass, behind whatever really changes from now on. Those that read something go first. */
  async queueAll(): Promise<void> {
    const {
      caches: { stacks },
      cluster,
    } = this.#services;
    const { reading = [], others = [] } = Object.groupBy(this.#tracked.values(), ({ setup }) =>
      setup.current && readsAnything(setup.current) ? 'reading' : 'others',
    );
    for (const { key } of [...reading, ...others]) {
      const stack = stacks.get(key);
      this.scheduler.wake(key, stack?.status?.observedGeneration !== stack?.metadata.generation);
    }
    const listened = await Promise.allSettled(
      reading.map(async (tracked) => {
        const [stack, setup] = [stacks.get(tracked.key), tracked.setup.current];
        return stack && setup ? listenAhead(setup, this.#stateOf(stack, tracked).subscriptions, cluster) : [];
      }),
    );
    const used = new Set(listened.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])));
    await Promise.race([Promise.all([...used].map((watch) => watch.started)), pause(LISTEN_AHEAD_MS)]);
  }

  /** Something that the Stack depends on has changed. Without a `cause`, our own writes played no part in that. */
  wake(key: string, cause = this.#services.causes.outside(), trigger?: string): void {
    const tracked = this.#tracked.get(key);
    if (tracked === undefined) return;
    tracked.cause = newerCause(tracked.cause, cause);
    if (trigger) tracked.triggers = [...new Set([...(tracked.triggers ?? []), trigger])].slice(-MOST_TRIGGERS);
    tracked.wokenAt ??= performance.now();
    tracked.failures = 0;
    this.scheduler.wake(key, true);
  }

  /** Runs work on a Stack's behalf, behind real changes and within its namespace's share. It is not queued twice. */
  inBackground(stack: string, name: string, job: () => Promise<number>): void {
    const key = `${stack} ${name}`;
    if (this.scheduler.isBusy(key)) return;
    this.#jobs.set(key, job);
    this.scheduler.wake(key, false);
  }

  /** What the Stack's passes remember, if they have run as its present account. */
  rememberedBy(stack: Stack): StackState | undefined {
    const tracked = this.#tracked.get(keyOf(stack));
    return tracked?.identity === identityOfRun(stack) ? tracked.state : undefined;
  }

  async #runJob(key: string): Promise<void> {
    try {
      const cost = await this.#jobs.get(key)!();
      const stack = stackOfTask(key);
      if (this.#tracked.has(stack) && this.#costs.of(stack) === undefined) this.#costs.record(stack, cost);
    } catch (error) {
      this.#services.log.error({ job: key, ...describeBug(error) }, 'background work failed on a bug');
    }
    this.#jobs.delete(key);
  }

  async #run(key: string, share: PassShare): Promise<void> {
    const {
      caches: { stacks },
      cacheBudget,
      log,
    } = this.#services;
    const [stack, tracked] = [stacks.get(key), this.#tracked.get(key)];
    if (stack === undefined || tracked === undefined || tracked.outdated) return;
    const { wokenAt, triggers, refused } = tracked;
    const began = performance.now();
    const state = this.#stateOf(stack, tracked);
    tracked.wokenAt = tracked.triggers = undefined;
    cacheBudget.release(namespaceOf(key), state.subscriptions);
    share.expectsLongReplies = state.expectsLongReplies === true;
    let next: PassResult = { retry: 'soon' };
    try {
      this.#spreadCycles(key, tracked);
      const { self, teardownGraceMs } = this.#options;
      const { carryOver, cause } = tracked;
      const setup = tracked.setup.current ?? (await tracked.setup.restore(stack, share));
      const snapshot = {
        stack,
        setup,
        carryOver,
        triggers: refused ? [] : triggers,
        teardownGraceMs,
        runsAsController: userOf(stack) === self,
      };
      const backend = new LiveBackend(this.#services, snapshot, state, cause, share);
      const result = await backend.run();
      if (backend.writes.changed && wokenAt !== undefined) {
        this.#metrics.propagation.observe((performance.now() - wokenAt) / 1000);
      }
      tracked.carryOver = result.carryOver ?? {};
      tracked.refused = result.retry !== undefined;
      const due = [result.wakeInMs, state.throttle.endPass(), backend.needsPolling ? REMOTE_POLL_MS : undefined];
      next = { ...result, wakeInMs: Math.min(...due.map((ms) => ms ?? Infinity)) };
    } catch (error) {
      log.error({ stack: key, ...describeBug(error) }, 'a pass failed on a bug, and is retried');
    }
    this.#metrics.reconcile.observe((performance.now() - began) / 1000);
    if (this.#tracked.get(key) !== tracked) return state.subscriptions.close();
    state.expectsLongReplies = share.expectsLongReplies && share.fetchedBytes > SMALL_REPLY_BYTES;
    cacheBudget.keep(namespaceOf(key), state.subscriptions, state.subscriptions.bytes);
    this.#costs.record(key, (next.evaluation?.cost ?? 0) + share.fetchedBytes / FETCHED_BYTES_PER_UNIT);
    this.#plan(key, tracked, next);
  }

  #closeState(key: string, state: StackState | undefined): void {
    if (state === undefined) return;
    state.subscriptions.close();
    this.#services.cacheBudget.release(namespaceOf(key), state.subscriptions);
  }

  #stateOf(stack: Stack, tracked: Tracked): StackState {
    const identity = identityOfRun(stack);
    if (tracked.state === undefined || tracked.identity !== identity) {
      this.#closeState(tracked.key, tracked.state);
      tracked.identity = identity;
      const subscriptions = new Subscriptions(this.#topics, this.#waker(tracked.key));
      tracked.state = { subscriptions, throttle: new Throttle() };
      tracked.carryOver = {};
    }
    return tracked.state;
  }

  #waker(key: string): (resource?: Resource, changed?: ObjectMeta) => void {
    return (resource, changed) => {
      if (!resource || !changed) return this.wake(key);
      const ref = { ...resource, namespace: changed.namespace, name: changed.name };
      this.wake(key, this.#services.causes.of(identityOf(ref), changed.resourceVersion), describeRef(ref));
    };
  }

  /** Only the Stack whose import changed is woken, so it tells the others that a cycle has formed or come undone. */
  #spreadCycles(key: string, tracked: Tracked): void {
    const now = this.#services.cache.graph.component(key);
    const before = tracked.component;
    if (before ? before.size === now.size && before.isSubsetOf(now) : now.size === 0) return;
    const others = [...now.union(before ?? now)].filter((other) => other !== key);
    tracked.component = now.size > 0 ? now : undefined;
    for (const other of others) {
      const peer = this.#tracked.get(other);
      if (peer !== undefined && now.has(other)) peer.component = now;
      this.wake(other);
    }
  }

  #plan(key: string, tracked: Tracked, { retry, wakeInMs = Infinity }: PassResult): void {
    const { resyncMs } = this.#options;
    // Another object can end a refusal unannounced, so for about ten minutes it is retried often, and only then rarely.
    const refusedMs = 25_000 * 2 ** Math.max(0, tracked.failures - 30);
    const retryMs =
      retry === undefined ? Infinity : backoffMs(tracked.failures, 200, retry === 'soon' ? 15_000 : refusedMs);
    tracked.failures = retry === undefined ? 0 : tracked.failures + 1;
    const delay = Math.min(retryMs, wakeInMs, resyncMs * (RESYNC_JITTER + Math.random() * (1 - RESYNC_JITTER)));
    clearTimeout(tracked.timer);
    if (delay <= 0) this.scheduler.wake(key, true);
    else tracked.timer = setTimeout(() => this.scheduler.wake(key, delay === wakeInMs), delay).unref();
  }
}

function identityOfRun(stack: Stack): string {
  return `${stack.metadata.uid}/${accountOf(stack)}`;
}

function usesOtherClusters({ program }: Setup): boolean {
  return [...(program?.imports ?? []), ...(program?.members ?? [])].some(({ remote }) => remote !== undefined);
}

/** A pass has its Stack's key, and a job has more after a space. */
function stackOfTask(key: string): string {
  return key.split(' ', 1)[0] ?? key;
}
