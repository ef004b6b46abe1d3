import { keyOf } from '@stackwire/api';
import { currentVersion, watch, type Selection } from '@stackwire/kube';
import type { Cluster } from '../cluster/cluster.ts';
import type { Live } from '../cluster/objects.ts';

const PATIENCE_SECONDS = 180;

export interface Awaited extends Selection {
  count: number;
  hasArrived(object: Live): boolean;
}

/** Milliseconds from the start of `cause` until a watch, opened beforehand, has seen enough objects arrive. */
export async function timeArrivals(cluster: Cluster, awaited: Awaited, cause: () => Promise<unknown>): Promise<number> {
  const { client } = cluster.admin;
  const version = await currentVersion(client, awaited);
  const [connected, done] = [Promise.withResolvers<void>(), Promise.withResolvers<number>()];
  const arrived = new Set<string>();
  const stop = new AbortController();
  const giveUp = (): void => done.reject(new Error(`only ${arrived.size} of ${awaited.count} objects arrived`));
  const patience = setTimeout(giveUp, PATIENCE_SECONDS * 1000);
  const onChange = (_: unknown, object: Live): void => {
    if (!awaited.hasArrived(object)) return;
    patience.refresh();
    if (arrived.add(keyOf(object)).size === awaited.count) done.resolve(performance.now());
  };
  const watcher = { sync: async () => version, onConnect: connected.resolve, onChange, onError: done.reject };
  void watch(client, awaited, watcher, stop.signal);
  try {
    await Promise.race([connected.promise, done.promise]);
    const began = performance.now();
    const [ended] = await Promise.all([done.promise, cause()]);
    return ended - began;
  } finally {
    clearTimeout(patience);
    stop.abort();
  }
}

export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
