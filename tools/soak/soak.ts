import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster } from '../cluster/cluster.ts';
import { Controller } from '../cluster/controller.ts';
import { FaultProxy } from '../cluster/fault-proxy.ts';
import { Tenant } from '../cluster/tenant.ts';
import { Auditor } from './auditor.ts';
import { type Design, NAMESPACES, randomDesigns } from './design.ts';
import { Editor, isImpaired } from './editor.ts';
import { type FaultName, faultOrder, inject, LEASE_SECONDS } from './faults.ts';
import { History, STORE_JSON } from './history.ts';
import { Deletions } from './deletions.ts';
import { foreignManifests } from './manifests.ts';
import { Model } from './model.ts';
import { Random } from './random.ts';
import { violation } from './violation.ts';

const STACKS = 12;
const FAULTS_PER_ROUND = 6;
const SHAPE_EDITS_PER_FAULT = 3;
const LONE_EDITS = 3;
/** Writes have ceased when there has been none for this long. */
const QUIET_MS = 1500;
const PATIENCE_MS = 120_000;

export interface SoakOptions {
  seed: number;
  faults: number;
  /** The path of a built `stackwire`. */
  program: string;
  /** Told of each fault, each edit of shape and each convergence. */
  log: (text: string) => void;
}

export interface SoakResult {
  /** It stops after the first round that has any. */
  violations: string[];
  faults: FaultName[];
  edits: number;
  judged: Auditor['judged'];
  controllerLog: string;
}

export async function soak(options: SoakOptions): Promise<SoakResult> {
  const cluster = await Cluster.start({ apiServerFlags: [STORE_JSON] });
  const proxy = await FaultProxy.start(cluster);
  try {
    await cluster.installChart();
    return await new Soak(options, cluster, proxy, await History.follow(cluster)).run();
  } finally {
    proxy.close();
    await cluster.stop();
  }
}

class Soak {
  readonly #options: SoakOptions;
  readonly #cluster: Cluster;
  readonly #proxy: FaultProxy;
  readonly #history: History;
  readonly #controller: Controller;
  readonly #designs: Design[];
  readonly #deletions: Deletions;
  readonly #auditor: Auditor;
  readonly #model: Model;
  readonly #editor: Editor;
  /** Separate streams, since how many values change during a fault depends on timing. */
  readonly #random: Record<'shapes' | 'values' | 'faults', Random>;
  readonly #faults: FaultName[] = [];
  #lastReshaped: Design | undefined;

  constructor(options: SoakOptions, cluster: Cluster, proxy: FaultProxy, history: History) {
    const stream = (name: string): Random => new Random(`${options.seed}/${name}`);
    this.#options = options;
    this.#cluster = cluster;
    this.#proxy = proxy;
    this.#history = history;
    this.#random = { shapes: stream('shapes'), values: stream('values'), faults: stream('faults') };
    this.#designs = randomDesigns(stream('graph'), STACKS);
    this.#deletions = new Deletions(this.#designs);
    this.#auditor = new Auditor(history, this.#deletions, this.#designs);
    this.#model = new Model(this.#designs, history, this.#deletions);
    this.#editor = new Editor(cluster.objects, history, this.#deletions, options.log);
    this.#controller = new Controller(cluster, {
      program: options.program,
      identity: 'soak',
      metricsPort: cluster.settings.ports.metrics,
      server: proxy.url,
      args: [`--lease-seconds=${LEASE_SECONDS}`, '--log-level=debug'],
    });
  }

  async run(): Promise<SoakResult> {
    const { violations, judged } = this.#auditor;
    for (const round of this.#rounds()) {
      await round();
      if (violations.length === 0) await this.#converge();
      this.#auditor.checkForPassword('the log', this.#controller.log());
      if (violations.length > 0) break;
    }
    const controllerLog = this.#controller.log();
    return {
      violations: [...new Set(violations)],
      faults: this.#faults,
      edits: this.#editor.edits,
      judged,
      controllerLog,
    };
  }

  /** The cluster must converge after each. */
  *#rounds(): Generator<() => Promise<unknown>> {
    const order = faultOrder(new Random(`${this.#options.seed}/order`));
    const inState = (state: Design['state']): Design[] => this.#designs.filter((design) => design.state === state);
    yield () => this.#setUp();
    while (this.#faults.length < this.#options.faults) {
      yield async () => {
        const count = Math.min(FAULTS_PER_ROUND, this.#options.faults - this.#faults.length);
        for (let done = 0; done < count; done++) await this.#editDuring(order.next().value);
      };
    }
    // With nothing impaired the model predicts every value, and with nothing left, every deletion.
    yield () => Promise.all([...inState('live'), ...inState('absent')].map((design) => this.#editor.repair(design)));
    yield () => Promise.all(inState('live').map((design) => this.#editor.delete(design)));
  }

  async #setUp(): Promise<void> {
    for (const namespace of NAMESPACES) {
      await Tenant.create(this.#cluster.admin, namespace);
      await this.#cluster.objects.put(foreignManifests(namespace));
    }
    await this.#controller.restart();
    for (const design of this.#random.shapes.shuffled(this.#designs)) await this.#editor.write(design);
  }

  async #editDuring(fault: FaultName): Promise<void> {
    const { shapes, values, faults: random } = this.#random;
    this.#options.log(`fault ${this.#faults.push(fault)}: ${fault}`);
    await this.#keepControllerRunning();
    let over = false;
    const targets = { cluster: this.#cluster, controller: this.#controller, proxy: this.#proxy, random };
    const edit = async (): Promise<void> => {
      const deadline = performance.now() + PATIENCE_MS;
      for (let step = 0; step < SHAPE_EDITS_PER_FAULT || !over; step++) {
        if (performance.now() > deadline) throw new Error(`"${fault}" found no request to strike`);
        if (step < SHAPE_EDITS_PER_FAULT) await this.#editor.changeShape(this.#nextToReshape(), shapes);
        await this.#editor.changeValue(values.pick(this.#designs), values);
        await sleep(values.below(Math.min(50 + step * 30, 600)));
      }
    };
    await Promise.all([inject(fault, targets).finally(() => (over = true)), edit()]);
  }

  /** Favours impaired Stacks once there are several, or soon none would be Ready and little would happen. */
  #nextToReshape(): Design {
    const { shapes } = this.#random;
    // Two edits of one Stack in quick succession catch the controller halfway through the first.
    if (this.#lastReshaped && shapes.chance(30)) return this.#lastReshaped;
    const impaired = this.#designs.filter(isImpaired);
    return (this.#lastReshaped = shapes.pick(shapes.chance(impaired.length * 10) ? impaired : this.#designs));
  }

  async #keepControllerRunning(): Promise<void> {
    if (this.#controller.pid) return;
    this.#auditor.violations.push(violation('converged', `the controller exited with ${await this.#controller.exit}`));
    await this.#controller.restart();
  }

  async #converge(): Promise<void> {
    const { values } = this.#random;
    const began = performance.now();
    await this.#awaitModel(0);
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    // Amid many edits a Stack is soon woken by something, which would hide a lost event or a watch that has died.
    for (const design of values.shuffled(this.#designs).slice(0, LONE_EDITS)) {
      await this.#editor.changeValue(design, values);
      await this.#awaitModel(0);
    }
    await this.#awaitModel(QUIET_MS);
    if (this.#auditor.violations.length > 0) return;
    this.#auditor.checkForPassword('the metrics', await this.#controller.metrics());
    this.#deletions.checkpoint(this.#model);
    const ready = this.#designs.filter((design) => this.#model.isReady(design)).length;
    this.#options.log(`converged in ${seconds} s, with ${ready} Stacks Ready`);
  }

  /** Waits until the model has held for `quietMs`, with nothing written meanwhile. */
  async #awaitModel(quietMs: number): Promise<void> {
    const { violations } = this.#auditor;
    const began = performance.now();
    let quietSince = began;
    while (violations.length === 0) {
      await sleep(50);
      const unrest = await this.#unrest();
      const now = performance.now();
      if (unrest.length === 0 && now - quietSince >= quietMs) return;
      if (unrest.length > 0) quietSince = now;
      if (now - began > PATIENCE_MS) violations.push(...unrest);
    }
  }

  /** Where the cluster differs from the model, and the last write since this was last asked. */
  async #unrest(): Promise<string[]> {
    await this.#keepControllerRunning();
    await this.#history.catchUp();
    for (const design of this.#designs) await this.#editor.noticeIfGone(design);
    const write = this.#proxy.requests.splice(0).findLast((request) => request.write);
    const writing = write ? [violation('converged', `still writing: ${write.method} ${write.path}`)] : [];
    return [...this.#model.differences(), ...writing];
  }
}
