import type { ObjectMeta } from '@stackwire/api';
import { API_SERVICES, CRDS, groupOf, type ServedKinds } from '@stackwire/api/kubernetes';
import { backoffMs, pause, type Kinds } from '@stackwire/kube';
import type { MetadataWatches } from './metadata-watch.ts';
import type { Topics } from './topics.ts';

/** Discovery follows a CRD or an APIService by a moment, so it is asked a second time after this long. */
const DISCOVERY_LAG_MS = 1000;
const GATHER_MS = 25;

/** Keeps discovery and schemas current as CRDs and aggregated APIs come and go, and signals the groups that changed. */
export class KindWatch {
  readonly #kinds: Kinds;
  readonly #topics: Topics;
  readonly #signal: AbortSignal;
  /** Undefined after a failure. Passes then discover for themselves, so any group may turn out to have changed. */
  #servedKinds: ServedKinds | undefined;
  #lastGroups: string[] = [];
  /** Groups whose schemas may have changed. */
  readonly #touched = new Set<string>();
  #interrupt = new AbortController();

  constructor(kinds: Kinds, topics: Topics, signal: AbortSignal) {
    this.#kinds = kinds;
    this.#topics = topics;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#interrupt.abort());
  }

  async start(watches: MetadataWatches, resyncMs: number): Promise<void> {
    const touch = (groups: string[]): void => {
      for (const group of groups) this.#touched.add(group);
      this.#interrupt.abort();
    };
    const used = [CRDS, API_SERVICES].map((resource) => watches.for(resource));
    for (const watch of used) {
      watch.listen({
        // Both are named `something.group`.
        onChange: (_, { name }: ObjectMeta) => touch([name.slice(name.indexOf('.') + 1)]),
        onGap: () => touch(this.#kinds.schemas.groups),
      });
    }
    await Promise.all(used.map((watch) => watch.started));
    await this.#refresh();
    void this.#follow(resyncMs);
  }

  async #follow(resyncMs: number): Promise<void> {
    let unsettled = 0;
    let settling = false;
    while (!this.#signal.aborted) {
      const doubtful = this.#servedKinds?.hasDoubts ?? true;
      unsettled = doubtful ? unsettled + 1 : 0;
      await pause(
        doubtful ? backoffMs(unsettled, 50, 60_000) : settling ? DISCOVERY_LAG_MS : resyncMs,
        this.#interrupt.signal,
      );
      await pause(GATHER_MS, this.#signal);
      settling = this.#interrupt.signal.aborted;
      if (settling) unsettled = 0;
      this.#interrupt = new AbortController();
      if (!this.#signal.aborted) await this.#refresh();
    }
  }

  async #refresh(): Promise<void> {
    const before = this.#servedKinds;
    const after = (this.#servedKinds = await this.#kinds.discovery.refresh().catch(() => undefined));
    if (after === undefined) return;
    const touched = [...this.#touched];
    this.#touched.clear();
    for (const group of touched) this.#kinds.schemas.forget(group);
    const served = after.apiVersions.map(groupOf);
    const groups = new Set([...this.#lastGroups, ...served]);
    this.#lastGroups = served;
    const changed = [...groups].filter((group) => before?.fingerprint(group) !== after.fingerprint(group));
    for (const group of new Set([...touched, ...changed])) this.#topics.emit(`kinds/${group}`);
    if (changed.length > 0 || before?.version !== after.version) this.#topics.emit('kinds/*');
  }
}
