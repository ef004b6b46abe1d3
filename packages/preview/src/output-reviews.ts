import { keyOf, type Output } from '@stackwire/api';
import {
  groupKindOf,
  isSecret,
  OUTPUTS,
  refOf,
  refTo,
  SECRETS,
  type KubeObject,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import {
  historyOf,
  isGuarded,
  isOutputReady,
  lastAccepted,
  newestOf,
  reviewOutput,
  secretOfOutput,
  unrecordedCause,
} from '@stackwire/engine';
import { Multimap, publisherOf, type Graph } from '@stackwire/engine/graph';
import { sameJson } from '@stackwire/expr/json';
import type { Simulation } from './simulation.ts';
import { gapOf, unknownSecret } from './unreadable.ts';

/** What the controller would make of a hand-written Output. */
export interface Review {
  key: string;
  /** Why it would not be Ready. */
  breach: { reason: string; message: string } | undefined;
  /** What could not be read to check it. */
  gap: string | undefined;
}

/** Does for a simulation what the controller does for the Outputs that no Stack publishes. */
export class OutputReviews {
  readonly due = new Set<string>();
  /** Of those that the preview writes, or whose Secrets it does. */
  readonly results = new Map<string, Review>();
  readonly #simulation: Simulation;
  readonly #graph: Graph;
  /** Every review starts from the Output as it was written, so that no passing state goes into its history. */
  readonly #written = new Map<string, Output>();
  readonly #touched = new Set<string>();
  readonly #bySecret = new Multimap<string>();
  #storing = false;

  constructor(simulation: Simulation, graph: Graph) {
    this.#simulation = simulation;
    this.#graph = graph;
    // A source keeps hand-written Outputs under no publisher.
    for (const output of simulation.source.publishedBy('')) this.#noteSecret(output);
  }

  onChange(ref: ObjectRef): void {
    if (this.#storing) return;
    const key = keyOf({ metadata: ref });
    if (isSecret(ref)) for (const output of this.#bySecret.get(key)) this.#touch(output);
    if (groupKindOf(ref) !== groupKindOf(OUTPUTS)) return;
    for (const known of [this.#written, this.results]) known.delete(key);
    const output = this.#simulation.output(key);
    if (output === undefined || publisherOf(output) !== undefined) return;
    this.#noteSecret(output);
    this.#touch(key);
  }

  /** An importer may have let go of a key. */
  onImporterChange(outputs: Iterable<string>): void {
    for (const key of outputs) {
      const output = this.#simulation.output(key);
      if (output && isGuarded(output) && (this.#touched.has(key) || !isOutputReady(output))) this.due.add(key);
    }
  }

  async run(): Promise<void> {
    const keys = [...this.due];
    this.due.clear();
    for (const key of keys) await this.#review(key);
  }

  async #review(key: string): Promise<void> {
    const current = this.#simulation.output(key);
    if (current === undefined || publisherOf(current) !== undefined) return;
    const output = this.#written.get(key) ?? current;
    this.#written.set(key, output);
    const { secret, gap } = await this.#secretOf(output);
    const reviewed = reviewOutput(output, this.#graph, {
      cause: unrecordedCause(output),
      secret: (name) => (name === output.spec.secretRef?.name ? secret : undefined),
    });
    const unready = readyOf(reviewed)?.status === 'True' ? undefined : readyOf(reviewed);
    const breach = unready && { reason: unready.reason ?? '', message: unready.message ?? '' };
    if (this.#touched.has(key)) this.results.set(key, { key, breach, gap });
    const essence = (of: Output): unknown => [
      readyOf(of)?.reason,
      historyOf(of).revisions[0]?.promised,
      newestOf(lastAccepted(of) ?? of),
      lastAccepted(of)?.spec.exportTo,
    ];
    if (sameJson(essence(current), essence(reviewed))) return;
    this.#storing = true;
    this.#simulation.put(refOf(output), reviewed as KubeObject);
    this.#storing = false;
  }

  async #secretOf(output: Output): Promise<{ secret?: KubeObject | null; gap?: string }> {
    const key = isGuarded(output) ? secretOfOutput(output) : undefined;
    if (key === undefined) return {};
    const ref = refTo(SECRETS, key);
    return this.#simulation.get(ref).then(
      (secret) => ({ secret }),
      (error: unknown) => ({
        secret: unknownSecret(output, undefined),
        gap: gapOf(error, { verb: 'get', resource: SECRETS, ...ref }),
      }),
    );
  }

  #noteSecret(output: Output): void {
    const secret = secretOfOutput(output);
    if (secret !== undefined) this.#bySecret.add(secret, keyOf(output));
  }

  #touch(key: string): void {
    this.#touched.add(key);
    this.due.add(key);
  }
}

function readyOf({ status }: Output): NonNullable<NonNullable<Output['status']>['conditions']>[number] | undefined {
  return status?.conditions?.find(({ type }) => type === 'Ready');
}
