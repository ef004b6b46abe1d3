import { isDeepStrictEqual } from 'node:util';
import { keyOf, type Output, type Stack, type StackTemplate } from '@stackwire/api';
import { identityOf, refOf, type KubeObject } from '@stackwire/api/kubernetes';
import { isOutputReady, newlyHoldsRetained, outputOfSecret, paced, secretOfOutput } from '@stackwire/engine';
import { nodeOf, publisherOf, type StackNode } from '@stackwire/engine/graph';
import type { Cause } from '../live/causes.ts';
import type { Services } from '../live/services.ts';
import type { OutputController } from '../outputs/output-controller.ts';
import { safeSetUp } from '../runtime/safe-setup.ts';
import type { Runner } from '../scheduling/runner.ts';
import type { CacheListener, Caches } from './caches.ts';
import type { Topics } from './topics.ts';

/** How long all passes wait for the graph to catch up. A flood of edits then holds only the Stacks that were edited. */
const MOST_PAUSE_MS = 1000;

/** Turns a change in the caches into a new graph, and wakes the Stacks that it concerns. */
export class Routing implements CacheListener {
  readonly #caches: Caches;
  readonly #services: Services;
  readonly #runner: Runner;
  readonly #outputController: OutputController;
  readonly #topics: Topics;
  readonly #signal: AbortSignal;
  /** Stacks whose spec or template has changed. Passes pause while the graph catches up with them. */
  readonly #unwired = new Set<string>();
  #started = false;
  #wiring = false;

  constructor(
    caches: Caches,
    services: Services,
    runner: Runner,
    outputController: OutputController,
    topics: Topics,
    signal: AbortSignal,
  ) {
    this.#caches = caches;
    this.#services = services;
    this.#runner = runner;
    this.#outputController = outputController;
    this.#topics = topics;
    this.#signal = signal;
  }

  get pending(): number {
    return this.#unwired.size;
  }

  /** Builds the graph from the full caches, takes in what changed meanwhile, and lets passes begin. */
  async start(): Promise<void> {
    const { outputs, secrets } = this.#caches;
    await this.#wireAll();
    await this.#runner.queueAll();
    this.#started = true;
    await this.#wireAll();
    for (const output of outputs.values()) this.#outputController.schedule(keyOf(output));
    for (const secret of secrets.values()) this.#syncOutput(outputOfSecret(secret));
  }

  onStack = (key: string, before: Stack | undefined, after: Stack | undefined, ours: boolean): void => {
    this.#topics.emit(`stack/${key}`);
    // Only a further pass of this Stack puts the note onto the Namespace or CRD itself.
    if (ours && before && after && newlyHoldsRetained(before, after)) this.#runner.wake(key);
    if (ours) return;
    const essence = (stack: Stack | undefined): unknown[] => [
      stack?.metadata.uid,
      stack?.metadata.generation,
      stack?.metadata.deletionTimestamp,
    ];
    if (!isDeepStrictEqual(essence(before), essence(after))) this.#rewire(key);
    else if (this.#started) this.#runner.wake(key, after && this.#causeOf(after));
  };

  onTemplate = (name: string, before: StackTemplate | undefined, after: StackTemplate | undefined): void => {
    if (before?.metadata.uid === after?.metadata.uid && before?.metadata.generation === after?.metadata.generation) {
      return;
    }
    for (const key of this.#caches.stacksByTemplate.get(name)) this.#rewire(key);
  };

  onOutput = (key: string, before: Output | undefined, after: Output | undefined, ours: boolean): void => {
    if (!this.#started) return;
    const [was, is] = [before && publisherOf(before), after && publisherOf(after)];
    const restructured =
      !before || !after || was !== is || !isDeepStrictEqual(before.spec.exportTo, after.spec.exportTo);
    const secretBefore = before && secretOfOutput(before);
    if (!ours || restructured) this.#syncOutput(key);
    if (secretBefore !== undefined && secretBefore !== (after && secretOfOutput(after))) {
      const secret = this.#caches.secrets.get(secretBefore);
      this.#syncOutput(secret && outputOfSecret(secret));
    }
    // The list of importers wakes nobody.
    const changed = restructured || isOutputReady(before) !== isOutputReady(after) || !sameSpec(before, after);
    const cause = after && this.#causeOf(after);
    if (changed) this.#wakeAll(this.#caches.graph.askers(key), cause);
    if (ours ? was !== is : changed || !isDeepStrictEqual(before.status?.conditions, after.status?.conditions)) {
      const concerned = [was, is, ...[...this.#caches.graph.declarers(key)].map((node) => node.key)];
      for (const stack of concerned) {
        if (stack !== undefined && !(ours && stack === is)) this.#runner.wake(stack, cause);
      }
    }
  };

  onSecret = (key: string, before: KubeObject | undefined, after: KubeObject | undefined, ours: boolean): void => {
    if (!this.#started) return;
    const secret = after ?? before;
    this.#syncOutput(secret && outputOfSecret(secret));
    for (const output of ours ? [] : this.#caches.outputsBySecret.get(key)) {
      this.#wakeAll(this.#caches.graph.askers(output));
      this.#wakeAll(this.#caches.graph.declarers(output));
    }
  };

  onNamespace = (name: string, before: KubeObject | undefined, after: KubeObject | undefined): void => {
    const essence = (namespace: KubeObject | undefined): unknown[] => [
      namespace?.metadata.labels,
      namespace?.metadata.deletionTimestamp,
    ];
    if (!this.#started || isDeepStrictEqual(essence(before), essence(after))) return;
    this.#topics.emit(`namespace/${name}`);
    for (const key of this.#caches.stacksByNamespace.get(name)) {
      this.#runner.wake(key);
      this.#importersChanged(this.#caches.graph.node(key));
    }
  };

  #rewire(key: string): void {
    this.#unwired.add(key);
    this.#runner.outdate(key);
    if (this.#started && !this.#wiring) void this.#wireAll();
  }

  async #wireAll(): Promise<void> {
    this.#wiring = true;
    this.#runner.scheduler.pause();
    const began = performance.now();
    for (const key of this.#unwired) {
      await paced(() => {
        this.#unwired.delete(key);
        this.#wire(key);
      });
      if (performance.now() - began > MOST_PAUSE_MS) this.#resume();
    }
    this.#wiring = false;
    this.#resume();
  }

  #resume(): void {
    if (this.#started && !this.#signal.aborted) this.#runner.scheduler.resume();
  }

  #wire(key: string): void {
    const { stacks, templates, graph } = this.#caches;
    const stack = stacks.get(key);
    const before = graph.node(key);
    if (stack === undefined) {
      graph.delete(key);
      this.#runner.untrack(key);
    } else {
      const templateName = stack.spec.templateRef?.name;
      const template = templateName === undefined ? undefined : templates.get(templateName);
      const setup = safeSetUp(stack, template, this.#services.log);
      graph.set(nodeOf(stack, setup));
      this.#runner.track(setup);
    }
    if (!this.#started) return;
    this.#runner.wake(key, stack && this.#causeOf(stack));
    this.#announce(key, before, graph.node(key));
  }

  #announce(key: string, before: StackNode | undefined, after: StackNode | undefined): void {
    const { graph, outputsByPublisher } = this.#caches;
    this.#topics.emit(`stack/${key}`);
    this.#importersChanged(before);
    this.#importersChanged(after);
    const sameStanding = before?.whole === after?.whole && before?.deleting === after?.deleting;
    for (const output of new Set([
      ...(before?.outputs.keys() ?? []),
      ...(after?.outputs.keys() ?? []),
      ...outputsByPublisher.get(key),
    ])) {
      const declaration = (node: StackNode | undefined): unknown[] => [
        node?.outputs.has(output),
        node?.outputs.get(output),
      ];
      if (sameStanding && isDeepStrictEqual(declaration(before), declaration(after))) continue;
      this.#wakeAll(graph.askers(output));
      this.#wakeAll([...graph.declarers(output)].filter((node) => node.key !== key));
      this.#syncOutput(output);
    }
  }

  #importersChanged(importer: StackNode | undefined): void {
    for (const output of importer?.imports.keys() ?? []) {
      this.#topics.emit(`users/${output}`);
      this.#syncOutput(output);
    }
  }

  #syncOutput(output: string | undefined): void {
    if (output !== undefined) this.#outputController.schedule(output);
  }

  #wakeAll(nodes: Iterable<StackNode>, cause?: Cause): void {
    for (const { key } of nodes) this.#runner.wake(key, cause);
  }

  #causeOf(object: Stack | Output): Cause {
    return this.#services.causes.of(identityOf(refOf(object)), object.metadata.resourceVersion);
  }
}

function sameSpec(before: Output, after: Output): boolean {
  try {
    return isDeepStrictEqual(before.spec, after.spec);
  } catch {
    // The API server stores values that are nested too deep to compare.
    return false;
  }
}
