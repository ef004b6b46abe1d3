import { digestOf } from '@stackwire/engine/manifest';
import { Client, endpointOfKubeconfig, Kinds } from '@stackwire/kube';
import { MetadataWatches } from '../watches/metadata-watch.ts';
import type { ClusterConnection } from './services.ts';

/** How often another cluster is asked about what no watch can announce: a missing kind, or one that we may not watch. */
export const REMOTE_POLL_MS = 10_000;

interface Remote {
  cluster: ClusterConnection;
  users: number;
  stop: AbortController;
  kindsAskedAt: number;
}

/** The other clusters in use. Stacks share a connection only if their kubeconfigs are the same text. */
export class Remotes {
  readonly #remotes = new Map<string, Remote>();
  readonly #signal: AbortSignal;
  readonly #maxAgeMs: number;

  constructor(signal: AbortSignal, maxAgeMs: number) {
    this.#signal = signal;
    this.#maxAgeMs = maxAgeMs;
  }

  get watches(): number {
    return [...this.#remotes.values()].reduce((sum, { cluster }) => sum + cluster.watches.size, 0);
  }

  /** The cluster, until `close` is called; or what is wrong with the kubeconfig. */
  open(kubeconfig: string): { cluster: ClusterConnection | string; close(): void } {
    const id = digestOf(kubeconfig);
    const remote = this.#remotes.get(id) ?? this.#connect(id, kubeconfig);
    if (typeof remote === 'string') return { cluster: remote, close: () => undefined };
    this.#remotes.set(id, remote);
    remote.users++;
    const close = (): void => {
      if (--remote.users > 0) return;
      this.#remotes.delete(id);
      remote.stop.abort();
      void remote.cluster.client.close();
    };
    return { cluster: remote.cluster, close };
  }

  /** Forgets what the cluster serves and refuses, unless that was found out just now. */
  refresh(cluster: ClusterConnection): void {
    const remote = this.#remotes.get(cluster.id);
    if (remote === undefined || performance.now() - remote.kindsAskedAt < REMOTE_POLL_MS / 2) return;
    remote.kindsAskedAt = performance.now();
    cluster.kinds.discovery.invalidate();
    for (const group of cluster.kinds.schemas.groups) cluster.kinds.schemas.forget(group);
    cluster.watches.retryRefused();
  }

  #connect(id: string, kubeconfig: string): Remote | string {
    const endpoint = endpointOfKubeconfig(kubeconfig);
    if (typeof endpoint === 'string') return endpoint;
    const client = new Client(endpoint, { concurrency: 16, timeoutMs: 5000, mayWrite: () => false });
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.#signal]);
    // Its failures are not logged: they would show the server's address, and the Stacks that use it report them.
    const watches = new MetadataWatches(client, { signal, gapOnOutage: true, onError: () => undefined });
    const trustedSince = (): number => performance.now() - this.#maxAgeMs;
    const cluster = { id, client, kinds: new Kinds(client), watches, trustedSince };
    return { cluster, users: 0, stop, kindsAskedAt: performance.now() };
  }
}
