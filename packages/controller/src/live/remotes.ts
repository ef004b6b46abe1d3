import { digestOf } from '@stackwire/engine/manifest';
import { endpointOfKubeconfig, Kinds } from '@stackwire/kube';
import { MetadataWatches } from '../watches/metadata-watch.ts';
import { RemoteClient } from './remote-client.ts';
import type { ClusterConnection } from './services.ts';

/** How often another cluster is asked about what no watch can announce: a missing kind, or one that we may not watch. */
export const REMOTE_POLL_MS = 10_000;

/** Kubeconfigs that the Stacks of one namespace may have in use. Each costs connections and a copy of discovery. */
export const MOST_REMOTES = 1000;

interface Remote {
  cluster: ClusterConnection;
  /** What wakes each Stack that uses it. */
  users: Set<() => void>;
  stop: AbortController;
  kindsAskedAt: number;
  builtinsAskedAt: number;
}

/** The other clusters in use. Stacks share a connection only if their kubeconfigs are the same text. */
export class Remotes {
  readonly #remotes = new Map<string, Remote>();
  readonly #signal: AbortSignal;
  readonly #maxAgeMs: number;
  readonly #mayWrite: () => boolean;
  /** For each namespace, how many of its Stacks use each kubeconfig. */
  readonly #uses = new Map<string, Map<string, number>>();

  constructor(signal: AbortSignal, maxAgeMs: number, mayWrite: () => boolean) {
    this.#mayWrite = mayWrite;
    this.#signal = signal;
    this.#maxAgeMs = maxAgeMs;
  }

  get watches(): number {
    return [...this.#remotes.values()].reduce((sum, { cluster }) => sum + cluster.watches.size, 0);
  }

  hasRoomFor(kubeconfig: string, namespace: string): boolean {
    const uses = this.#uses.get(namespace);
    return uses === undefined || uses.size < MOST_REMOTES || uses.has(digestOf(kubeconfig));
  }

  /** The cluster, until `close` is called; or what is wrong with the kubeconfig. */
  open(
    kubeconfig: string,
    namespace: string,
    wake: () => void,
  ): { cluster: ClusterConnection | string; close(): void } {
    const id = digestOf(kubeconfig);
    const remote = this.#remotes.get(id) ?? this.#connect(id, kubeconfig);
    if (typeof remote === 'string') return { cluster: remote, close: () => undefined };
    this.#remotes.set(id, remote);
    remote.users.add(wake);
    this.#count(namespace, id, 1);
    const close = (): void => {
      this.#count(namespace, id, -1);
      remote.users.delete(wake);
      if (remote.users.size > 0) return;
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
    // A group without a dot has no CRDs, so its schemas, which are megabytes, change only with Kubernetes itself.
    const all = remote.kindsAskedAt - remote.builtinsAskedAt > this.#maxAgeMs;
    if (all) remote.builtinsAskedAt = remote.kindsAskedAt;
    for (const group of cluster.kinds.schemas.groups) {
      if (all || group.includes('.')) cluster.kinds.schemas.forget(group);
    }
    cluster.watches.retryRefused();
  }

  #count(namespace: string, id: string, change: number): void {
    const uses = this.#uses.get(namespace) ?? new Map<string, number>();
    const count = (uses.get(id) ?? 0) + change;
    if (count > 0) uses.set(id, count);
    else uses.delete(id);
    if (uses.size > 0) this.#uses.set(namespace, uses);
    else this.#uses.delete(namespace);
  }

  #connect(id: string, kubeconfig: string): Remote | string {
    const endpoint = endpointOfKubeconfig(kubeconfig);
    if (typeof endpoint === 'string') return endpoint;
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.#signal]);
    const users = new Set<() => void>();
    const onReturn = (): void => users.forEach((wake) => wake());
    const client = new RemoteClient(endpoint, { signal, mayWrite: this.#mayWrite, onReturn });
    // Its failures are not logged: they would show the server's address, and the Stacks that use it report them.
    const watches = new MetadataWatches(client, { signal, gapOnOutage: true, onError: () => undefined });
    const trustedSince = (): number => performance.now() - this.#maxAgeMs;
    const cluster = { id, client, kinds: new Kinds(client), watches, trustedSince };
    return { cluster, users, stop, kindsAskedAt: performance.now(), builtinsAskedAt: performance.now() };
  }
}
