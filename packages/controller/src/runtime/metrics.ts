import { keyOf, type Output, type Stack, type StackTemplate } from '@stackwire/api';
import { isOutputReady } from '@stackwire/engine';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

/** What the active replica has to show. A standby has none, so sums over replicas are right. */
export interface Observed {
  stacks(): Iterable<Stack>;
  outputs(): Iterable<Output>;
  templates(): Iterable<StackTemplate>;
  /** The reason for which a Stack's status could not be stored. */
  unstored(stack: string): string | undefined;
  /** Bytes by store and namespace. */
  memory(): Record<string, Iterable<[namespace: string, bytes: number]>>;
  queueDepth(): number;
  passesRunning(): number;
  watches(): number;
}

type Sample = [labels: Record<string, string>, value: number];

const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

/** Series about objects are made from the caches at each scrape, so they leave with their objects. */
export class Metrics {
  readonly registry = new Registry();
  observed: Observed | undefined;
  readonly requests = new Counter({
    name: 'stackwire_api_requests_total',
    help: 'Requests to the API server. The code is 0 when no reply came.',
    labelNames: ['verb', 'code'],
    registers: [this.registry],
  });
  readonly propagation = this.#histogram(
    'stackwire_propagation_seconds',
    'From seeing a changed input to the last write of the pass that it caused.',
  );
  readonly reconcile = this.#histogram('stackwire_reconcile_seconds', 'The length of one pass over one Stack.');

  constructor() {
    collectDefaultMetrics({ register: this.registry });
    this.#single('stackwire_active', 'Whether this replica holds the Lease and has built its graph.', () => 1);
    this.#single('stackwire_queue_depth', 'Stacks and Outputs that are waiting for their turn.', (observed) =>
      observed.queueDepth(),
    );
    this.#single('stackwire_passes_running', 'Passes under way.', (observed) => observed.passesRunning());
    this.#single('stackwire_watches', 'Watches that are kept open.', (observed) => observed.watches());
    this.#gauge(
      'stackwire_memory_bytes',
      'An estimate of the memory that a namespace holds.',
      ['namespace', 'store'],
      (observed) =>
        Object.entries(observed.memory()).flatMap(([store, usage]) =>
          [...usage].map(([namespace, bytes]): Sample => [{ namespace, store }, bytes]),
        ),
    );

    const conditionOf = (stack: Stack, wanted: string): { status: string; reason: string } | undefined =>
      stack.status?.conditions?.find(({ type }) => type === wanted);
    this.#perStack('stackwire_stack_ready', 'Whether a Stack is Ready, and the reason.', ['reason'], (stack) => {
      const unstored = this.observed?.unstored(keyOf(stack));
      if (unstored !== undefined) return [[{ reason: unstored }, 0]];
      const ready = conditionOf(stack, 'Ready');
      return ready ? [[{ reason: ready.reason }, Number(ready.status === 'True')]] : [];
    });
    this.#perStack('stackwire_stack_stalled', 'Present while a Stack needs a person.', [], (stack) =>
      conditionOf(stack, 'Stalled') ? [[{}, 1]] : [],
    );
    this.#perStack(
      'stackwire_stack_deleting_since_seconds',
      'When a Stack that is still there was deleted, as Unix time.',
      [],
      (stack) => (stack.metadata.deletionTimestamp ? [[{}, Date.parse(stack.metadata.deletionTimestamp) / 1000]] : []),
    );
    this.#perStack(
      'stackwire_import_resolved',
      'Whether an import is available. One that its `when` excludes has no series.',
      ['import'],
      (stack) =>
        (stack.status?.imports ?? []).flatMap(({ name, state, output }): Sample[] =>
          output ? [[{ import: name }, Number(state === 'Ready')]] : [],
        ),
    );
    this.#gauge(
      'stackwire_rollout_phase',
      'The phase of an Output or template that has a rollout or an undo.',
      ['namespace', 'kind', 'name', 'phase'],
      (observed) =>
        [...observed.outputs(), ...observed.templates()].flatMap(
          ({ kind, metadata: { namespace = '', name }, status }): Sample[] =>
            status?.rollout ? [[{ namespace, kind, name, phase: status.rollout.phase }, 1]] : [],
        ),
    );
    this.#perOutput('stackwire_output_ready', 'Whether an Output is Ready.', (output) => Number(isOutputReady(output)));
    this.#perOutput(
      'stackwire_output_importers',
      'Stacks that import an Output.',
      (output) => output.status?.importerCount ?? 0,
    );
  }

  #histogram(name: string, help: string): Histogram {
    return new Histogram({ name, help, buckets: BUCKETS, registers: [this.registry] });
  }

  #gauge(name: string, help: string, labelNames: string[], samples: (observed: Observed) => Sample[]): void {
    const gauge = new Gauge({
      name,
      help,
      labelNames,
      registers: [this.registry],
      collect: () => {
        gauge.reset();
        for (const [labels, value] of this.observed ? samples(this.observed) : []) gauge.set(labels, value);
      },
    });
  }

  #single(name: string, help: string, value: (observed: Observed) => number): void {
    this.#gauge(name, help, [], (observed) => [[{}, value(observed)]]);
  }

  #perStack(name: string, help: string, labelNames: string[], samples: (stack: Stack) => Sample[]): void {
    this.#gauge(name, help, ['namespace', 'stack', ...labelNames], (observed) =>
      [...observed.stacks()].flatMap((stack) =>
        samples(stack).map(([labels, value]): Sample => [
          { namespace: stack.metadata.namespace, stack: stack.metadata.name, ...labels },
          value,
        ]),
      ),
    );
  }

  #perOutput(name: string, help: string, value: (output: Output) => number): void {
    this.#gauge(name, help, ['namespace', 'output'], (observed) =>
      [...observed.outputs()].map((output) => [
        { namespace: output.metadata.namespace, output: output.metadata.name },
        value(output),
      ]),
    );
  }
}
