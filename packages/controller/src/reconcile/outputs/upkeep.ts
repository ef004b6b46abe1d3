import { FIELD_MANAGER, keyOf, type Output } from '@stackwire/api';
import { hasCode, OUTPUTS, pathOf, type KubeObject } from '@stackwire/api/kubernetes';
import { isOutputReady, paced } from '@stackwire/engine';
import { publisherOf, type Graph } from '@stackwire/engine/graph';
import { sameJson } from '@stackwire/expr/json';
import { backoffMs, pause } from '@stackwire/kube';
import PQueue from 'p-queue';
import type { Services } from '../pass.ts';
import { readyFinding, stamp } from '../status/conditions.ts';

const MOST_IMPORTERS_LISTED = 100;
const BATCH_MS = 200;

export function importerStatus(graph: Graph, output: string): { importerCount: number; importers: string[] } {
  const importers = graph.importers(output);
  return { importerCount: importers.length, importers: importers.slice(0, MOST_IMPORTERS_LISTED) };
}

/** What Outputs need apart from any Stack's pass: their importers listed, a hand-written one marked Ready, old Secrets gone. */
export class OutputUpkeep {
  readonly #services: Services;
  readonly #unusedSecrets: (output: string) => KubeObject[];
  readonly #signal: AbortSignal;
  /** Each with its count of failures in a row. */
  readonly #due = new Map<string, number>();
  #working = false;

  constructor(services: Services, unusedSecrets: (output: string) => KubeObject[], signal: AbortSignal) {
    this.#services = services;
    this.#unusedSecrets = unusedSecrets;
    this.#signal = signal;
  }

  get pending(): number {
    return this.#due.size + Number(this.#working);
  }

  schedule(output: string, failures = 0): void {
    this.#due.set(output, failures);
    if (!this.#working) void this.#work();
  }

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#due.size > 0) {
      await pause(BATCH_MS, this.#signal);
      if (this.#signal.aborted) return;
      const queue = new PQueue({ concurrency: 4 });
      for (const [output, failures] of this.#due) void queue.add(() => paced(() => this.#tend(output, failures)));
      this.#due.clear();
      await queue.onIdle();
    }
    this.#working = false;
  }

  async #tend(key: string, failures: number): Promise<void> {
    const { outputs, secrets, log } = this.#services;
    try {
      const output = outputs.get(key);
      if (output !== undefined) await this.#updateStatus(output);
      for (const secret of this.#unusedSecrets(key)) if (!(await secrets.removeIfUnused(secret))) this.schedule(key);
    } catch (error) {
      // An error about a Secret may quote it, so only its code is logged.
      if (!hasCode(error, 404, 409)) {
        log.warn({ output: key, code: (error as { code?: unknown }).code }, 'could not tend an Output');
      }
      setTimeout(() => this.schedule(key, failures + 1), backoffMs(failures, BATCH_MS, 30_000)).unref();
    }
  }

  async #updateStatus(output: Output): Promise<void> {
    const { graph, outputs, cluster } = this.#services;
    const { namespace, name, resourceVersion } = output.metadata;
    const { importerCount, importers = [] } = output.status ?? {};
    const listed = importerStatus(graph, keyOf(output));
    const unmarked = publisherOf(output) === undefined && !isOutputReady(output);
    if (!unmarked && sameJson(listed, { importerCount, importers })) return;
    const status = { ...listed, ...(unmarked && { conditions: [stamp(readyFinding(undefined, 'written by hand'))] }) };
    await outputs.write(keyOf(output), () =>
      cluster.client.request<Output>({
        verb: 'patch',
        path: pathOf(OUTPUTS, namespace, name),
        query: { fieldManager: FIELD_MANAGER },
        body: { metadata: { resourceVersion }, status },
      }),
    );
  }
}
