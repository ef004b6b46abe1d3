import type { Output } from '@stackwire/api';
import { isOutputReady } from '@stackwire/engine';
import { isTooDeep } from '@stackwire/engine/rollout';
import { stringifyJson } from '@stackwire/expr/json';
import type { Client } from '@stackwire/kube';
import { standingAdviser } from '../access/remedies.ts';
import { describeAll } from '../topology/describe.ts';
import type { StackView } from '../topology/view.ts';
import type { LiveCluster } from './live.ts';
import type { Changes, Health, OutputView, Update } from './protocol.ts';
import type { Subscribe } from './server.ts';

const LEAST_REST_MS = 100;
const MOST_VALUES = 50;
const MOST_VALUE_LENGTH = 300;

/** Turns a followed cluster into updates for any number of pages. */
export class Feed {
  readonly #cluster: LiveCluster;
  readonly #advise: (views: StackView[]) => void;
  readonly #pages = new Set<(update: Update) => void>();
  readonly #stacks = new Told<StackView>();
  readonly #outputs = new Told<OutputView>();
  #health: Health = {};
  #due = false;
  #restMs = LEAST_REST_MS;

  constructor(cluster: LiveCluster, client: Client) {
    this.#advise = standingAdviser(client, () => this.notify());
    this.#cluster = cluster;
  }

  readonly subscribe: Subscribe = (send) => {
    this.#refresh();
    this.#pages.add(send);
    send(this.#update(true, this.#stacks.everything(), this.#outputs.everything()));
    return () => this.#pages.delete(send);
  };

  /** Something has changed. A burst makes one update, and a busy cluster takes at most a fifth of our time. */
  notify(): void {
    if (this.#pages.size === 0 || this.#due) return;
    this.#due = true;
    setTimeout(() => {
      const began = performance.now();
      this.#due = false;
      this.#refresh();
      this.#restMs = Math.max(LEAST_REST_MS, 4 * (performance.now() - began));
    }, this.#restMs);
  }

  /** Looks at the cluster again, and tells the pages what differs. */
  #refresh(): void {
    const { health } = this.#cluster;
    const topology = this.#cluster.topology();
    const views = [...describeAll(topology).values()];
    this.#advise(views);
    const stacks = this.#stacks.replace(views);
    const outputs = this.#outputs.replace([...topology.outputs].map(([key, output]) => outputView(key, output)));
    const same = health.lost === this.#health.lost && health.controller === this.#health.controller;
    this.#health = health;
    if (same && [stacks, outputs].every(({ changed, removed }) => changed.length + removed.length === 0)) return;
    for (const send of this.#pages) send(this.#update(false, stacks, outputs));
  }

  #update(whole: boolean, stacks: Changes<StackView>, outputs: Changes<OutputView>): Update {
    const { host, namespace } = this.#cluster;
    return { whole, server: host, namespace, health: this.#health, stacks, outputs };
  }
}

/** What the pages have been told. */
class Told<T extends { key: string }> {
  #entries = new Map<string, { item: T; text: string }>();

  everything(): Changes<T> {
    return { changed: [...this.#entries.values()].map(({ item }) => item), removed: [] };
  }

  replace(items: T[]): Changes<T> {
    const before = this.#entries;
    this.#entries = new Map(items.map((item) => [item.key, { item, text: JSON.stringify(item) }]));
    return {
      changed: items.filter(({ key }) => before.get(key)?.text !== this.#entries.get(key)?.text),
      removed: [...before.keys()].filter((key) => !this.#entries.has(key)),
    };
  }
}

function outputView(key: string, output: Output): OutputView {
  const { values = {}, secretRef, exportTo = {} } = output.spec;
  const entries = Object.entries(values);
  const shorten = (text: string): string =>
    text.length > MOST_VALUE_LENGTH ? `${text.slice(0, MOST_VALUE_LENGTH)}…` : text;
  return {
    key,
    ready: isOutputReady(output),
    values: entries
      .slice(0, MOST_VALUES)
      .map(([name, value]) => [
        shorten(name),
        isTooDeep(value) ? '(nested too deep to show)' : shorten(stringifyJson(value)),
      ]),
    valueCount: entries.length,
    secretKeys: secretRef?.keys ?? [],
    exportedTo: [
      ...(exportTo.namespaces ?? []).map((name) => (name === '*' ? 'every namespace' : name)),
      ...(exportTo.namespaceSelector ? ['namespaces chosen by label'] : []),
    ],
  };
}
