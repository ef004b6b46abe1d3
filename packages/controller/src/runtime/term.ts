import { LONGEST_TIMER_MS, type Client } from '@stackwire/kube';
import type { Logger } from 'pino';
import { Causes } from '../reconcile/causes.ts';
import { OutputSecrets } from '../reconcile/outputs/secrets.ts';
import { OutputUpkeep } from '../reconcile/outputs/upkeep.ts';
import type { Services } from '../reconcile/pass.ts';
import { MetadataWatches } from '../watches/metadata-watch.ts';
import { Kinds } from '../worlds/kinds.ts';
import { Remotes } from '../worlds/remotes.ts';
import { Rights } from '../worlds/rights.ts';
import { Signals } from '../worlds/signals.ts';
import { Caches } from './caches.ts';
import { KindWatch } from './kind-watch.ts';
import { sparingWarner } from './log.ts';
import type { Metrics, Observed } from './metrics.ts';
import { Routing } from './routing.ts';
import { RESYNC_JITTER, Runner } from './runner.ts';

export interface TermOptions {
  /** The controller's own user name. */
  self: string;
  allowRemoteClusters: boolean;
  concurrency: number;
  resyncMs: number;
  teardownGraceMs: number;
}

export interface Term {
  /** Resolves once the graph is built and passes may run. */
  started: Promise<void>;
  observed: Observed;
  /** Resolves when the passes that were running at the abort have ended. */
  drain(): Promise<void>;
}

/** One stretch of being the active replica, until the signal aborts. It starts from nothing, as after a crash. */
export function beginTerm(
  client: Client,
  log: Logger,
  metrics: Metrics,
  options: TermOptions,
  signal: AbortSignal,
): Term {
  const { concurrency } = options;
  const resyncMs = Math.min(options.resyncMs, LONGEST_TIMER_MS);
  const signals = new Signals();
  const kinds = new Kinds(client);
  const rights = new Rights(client, signals);
  const warn = sparingWarner(log);
  const doorbells = new MetadataWatches(client, {
    signal,
    onError: ({ kind }, error) => warn('a watch failed; its kind is followed by resync meanwhile', error, { kind }),
  });
  const maxAgeMs = resyncMs * RESYNC_JITTER;
  const trustedSince = (namespace: string | undefined): number =>
    Math.max(rights.changedAt(namespace), performance.now() - maxAgeMs);
  const caches: Caches = new Caches(client, log, () => routing);
  const services: Services = {
    cluster: { id: '', client, kinds, doorbells, trustedSince },
    rights,
    graph: caches.graph,
    stacks: caches.stacks,
    outputs: caches.outputs,
    outputSecrets: caches.secrets,
    secrets: new OutputSecrets(client, caches.secrets),
    remotes: options.allowRemoteClusters ? new Remotes(signal, maxAgeMs) : undefined,
    causes: new Causes(),
    self: options.self,
    teardownGraceMs: options.teardownGraceMs,
    log,
    publishedBy: (stack) => caches.publishedBy(stack),
    hasNamespace: (namespace) => caches.namespaces.get(namespace) !== undefined,
    isTerminating: (namespace) => caches.namespaces.get(namespace)?.metadata.deletionTimestamp !== undefined,
    isBusy: (stack) => runner.scheduler.isBusy(stack),
  };
  const runner: Runner = new Runner(services, signals, metrics, { concurrency, resyncMs, signal });
  const upkeep = new OutputUpkeep(services, (output) => caches.unusedSecrets(output), signal);
  const routing = new Routing(caches, services, runner, upkeep, signals, signal);
  signal.addEventListener('abort', () => runner.scheduler.pause());

  const watching = [
    caches.start(signal),
    rights.start(doorbells),
    new KindWatch(kinds, signals, signal).start(doorbells, resyncMs),
  ];
  return {
    started: Promise.all(watching).then(() => (signal.aborted ? undefined : routing.start())),
    observed: {
      stacks: () => caches.stacks.values(),
      outputs: () => caches.outputs.values(),
      queueDepth: () => runner.scheduler.waiting + routing.pending + upkeep.pending,
      passesRunning: () => runner.scheduler.running,
      watches: () => caches.watches + doorbells.size + (services.remotes?.watches ?? 0),
    },
    drain: () => runner.scheduler.drained(),
  };
}
