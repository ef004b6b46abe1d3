import { FIELD_MANAGER, isObjectName, keyOf, type Output } from '@stackwire/api';
import { hasCode, OUTPUTS, pathOf, provesAbsent, SECRETS, type KubeObject } from '@stackwire/api/kubernetes';
import { handWrittenStatus, importerStatus, outputOfSecret, paced } from '@stackwire/engine';
import { sameJson } from '@stackwire/expr/json';
import { backoffMs, pause } from '@stackwire/kube';
import PQueue from 'p-queue';
import type { Services } from '../live/services.ts';

const BATCH_MS = 200;

/** What Outputs need apart from any Stack's pass: their importers listed, a hand-written one marked Ready, old Secrets gone. */
export class OutputController {
  readonly #services: Services;
  readonly #signal: AbortSignal;
  /** Each with its count of failures in a row. */
  readonly #due = new Map<string, number>();
  #working = false;

  constructor(services: Services, signal: AbortSignal) {
    this.#services = services;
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
      for (const [output, failures] of this.#due) void queue.add(() => paced(() => this.#syncOutput(output, failures)));
      this.#due.clear();
      await queue.onIdle();
    }
    this.#working = false;
  }

  async #syncOutput(key: string, failures: number): Promise<void> {
    const { caches, log } = this.#services;
    try {
      const output = caches.outputs.get(key);
      if (output !== undefined) await this.#updateStatus(output);
      for (const secret of caches.unusedSecrets(key)) if (!(await this.#removeIfUnused(secret))) this.schedule(key);
    } catch (error) {
      // An error about a Secret may quote it, so only its code is logged.
      if (!hasCode(error, 404, 409)) {
        log.warn({ output: key, code: (error as { code?: unknown }).code }, 'could not update an Output');
      }
      setTimeout(() => this.schedule(key, failures + 1), backoffMs(failures, BATCH_MS, 30_000)).unref();
    }
  }

  async #updateStatus(output: Output): Promise<void> {
    const {
      caches: { graph, outputs },
      cluster,
    } = this.#services;
    const { namespace, name, resourceVersion } = output.metadata;
    const { importerCount, importers = [] } = output.status ?? {};
    const listed = importerStatus(graph, keyOf(output));
    const marked = handWrittenStatus(output);
    if (!marked && sameJson(listed, { importerCount, importers })) return;
    const status = { ...listed, ...marked };
    await outputs.write(keyOf(output), () =>
      cluster.client.request<Output>({
        verb: 'patch',
        path: pathOf(OUTPUTS, namespace, name),
        query: { fieldManager: FIELD_MANAGER },
        body: { metadata: { resourceVersion }, status },
      }),
    );
  }

  /** Deletes a Secret if its Output, read afresh, does not point to it. False if it is too early to tell. */
  async #removeIfUnused(secret: KubeObject): Promise<boolean> {
    const {
      cluster: { client },
      pendingSecrets,
    } = this.#services;
    const { namespace, name, uid } = secret.metadata;
    if (pendingSecrets.has(keyOf(secret))) return false;
    const outputName = outputOfSecret(secret)?.slice(`${namespace}/`.length) ?? '';
    const output = isObjectName(outputName) ? await client.get<Output>(OUTPUTS, namespace, outputName) : null;
    if (output?.spec.secretRef?.name === name) return true;
    try {
      await client.request({
        verb: 'delete',
        path: pathOf(SECRETS, namespace, name),
        body: { preconditions: { uid } },
      });
    } catch (error) {
      if (!provesAbsent(error, name)) throw error;
    }
    return true;
  }
}
