import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '../cluster/cluster.ts';
import type { Controller } from '../cluster/controller.ts';
import type { FaultProxy, ProxiedRequest, ProxyFault } from '../cluster/fault-proxy.ts';
import type { Random } from './random.ts';

export const LEASE_SECONDS = 3;

export interface Targets {
  cluster: Cluster;
  controller: Controller;
  proxy: FaultProxy;
  random: Random;
}

const INPUT_KINDS = ['/outputs', '/configmaps', '/secrets'];

type Matcher = (request: ProxiedRequest) => boolean;

const isWrite: Matcher = ({ write }) => write;
const isWork: Matcher = ({ path }) => !path.includes('/leases');

/** Each resolves when the fault has struck and is over. Edits go on meanwhile, so there are requests to strike. */
const FAULTS = {
  kill: ({ controller }) => controller.restart(),
  'kill during a write': async (targets) => {
    await strike(targets, isWrite, targets.random.pick(['lose-reply', 'stall']), 1);
    await targets.controller.restart();
  },
  'pause past the Lease': async ({ controller }) => {
    controller.signal('SIGSTOP');
    await sleep(LEASE_SECONDS * 1000);
    controller.signal('SIGCONT');
  },
  'restart the API server': ({ cluster }) => cluster.restartApiServer(),
  'compact etcd': async ({ cluster, proxy }) => {
    // The controller's watches are left behind the compaction.
    proxy.stallWatches();
    await sleep(300);
    await cluster.compact();
    proxy.resetConnections();
  },
  'reset connections': async (targets) => {
    await strike(targets, isWork, 'reset');
    targets.proxy.resetConnections();
  },
  'stall requests': async (targets) => {
    await strike(targets, isWork, 'stall');
    await sleep(targets.random.below(1500));
    targets.proxy.resetConnections();
  },
  'stall watches': async ({ proxy, random }) => {
    const kind = random.pick([...INPUT_KINDS, '/stacks', '/']);
    const resume = proxy.stallWatches((path) => path.includes(kind));
    await sleep(300 + random.below(1500));
    resume();
  },
  '429': (targets) => strike(targets, isWork, 429),
  '500': (targets) => strike(targets, isWork, 500),
  'lose replies to writes': (targets) => strike(targets, isWrite, 'lose-reply'),
  'lose replies while a watch is stalled': async (targets) => {
    // Then neither the reply nor the watch tells the controller what its write did.
    const kind = targets.random.pick(INPUT_KINDS);
    const resume = targets.proxy.stallWatches((path) => path.includes(kind));
    // The stall ends by the clock: it may hide the very edits that would lead to a write.
    await Promise.all([
      sleep(1000 + targets.random.below(1000)).then(resume),
      strike(targets, (request) => request.write && request.path.includes(kind), 'lose-reply'),
    ]);
  },
} satisfies Record<string, (targets: Targets) => Promise<void>>;

export type FaultName = keyof typeof FAULTS;
export const FAULT_NAMES = Object.keys(FAULTS) as FaultName[];

export function inject(name: FaultName, targets: Targets): Promise<void> {
  return FAULTS[name](targets);
}

/** An endless order of faults in which every kind comes once before any comes again. */
export function* faultOrder(random: Random): Generator<FaultName, never> {
  for (;;) yield* random.shuffled(FAULT_NAMES);
}

/** Fails `count` of the matching requests, with others let through in between, so that any step of a pass is hit. */
async function strike(
  { proxy, random }: Targets,
  matches: Matcher,
  fault: ProxyFault,
  count = 1 + random.below(6),
): Promise<void> {
  for (let struck = 0; struck < count; struck++) {
    let spared = random.below(6);
    await proxy.failOnce((request) => matches(request) && spared-- <= 0, fault);
  }
}
