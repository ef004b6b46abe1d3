import { keyOf, type Stack, type StackTemplate } from '@stackwire/api';
import {
  identityOf,
  isCrd,
  isStack,
  objectAt,
  STACKS,
  TEMPLATES,
  type KubeObject,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import { asStored } from '@stackwire/api/stored';
import { isProblem, Problem, setUp, type Setup } from '@stackwire/engine';
import { importDepths, Multimap, nodeOf } from '@stackwire/engine/graph';
import PQueue from 'p-queue';
import type { Ground } from './ground.ts';
import { interestsOf } from './interests.ts';
import { collectionOf, type Layer } from './layers.ts';
import { forecast, standStill, type Forecast } from './pass.ts';
import { placeFiles, type Placed } from './place-files.ts';
import { hasUnknown } from './predict.ts';
import { refTo, State } from './state.ts';
import { KINDS, PreviewWorld } from './world.ts';

/** Imports take one round however long their chain. Each nested Stack, or read of a later Stack's object, takes another. */
const MOST_ROUNDS = 100;

interface Known {
  stack: Stack;
  setup: Setup;
  /** Why its spec cannot be known. */
  obscurity: string | undefined;
}

export interface Previewed {
  /** Of the Stacks that the files reach, each after those that it imports from. */
  forecasts: Forecast[];
  placed: Placed[];
  state: State;
}

/** Runs the files' Stacks, and then each Stack that their changes would wake, until nothing changes any more. */
export async function preview(ground: Ground, files: KubeObject[], namespace: string): Promise<Previewed> {
  return new Rounds(ground).run(files, namespace);
}

class Rounds {
  readonly #state: State;
  readonly #known = new Map<string, Known>();
  readonly #results = new Map<string, { forecast: Forecast; layers: Layer[] }>();
  /** Stacks by what wakes them, and by the template that they use. */
  readonly #listeners = new Multimap<string>();
  readonly #users = new Multimap<string>();
  /** Stacks to run, and those whose spec must be read again first. */
  readonly #woken = new Set<string>();
  readonly #edited = new Set<string>();

  constructor(ground: Ground) {
    this.#state = new State(ground, (ref) => this.#changed(ref));
  }

  async run(files: KubeObject[], namespace: string): Promise<Previewed> {
    const state = this.#state;
    const queue = new PQueue({ concurrency: state.ground.concurrency });
    await Promise.all([...state.ground.stacks.keys()].map((key) => this.#load(key)));
    const placed = await placeFiles(state, files, namespace);
    for (const { ref } of placed) this.#edit(ref);

    let levels: [number, string[]][] = [];
    for (let round = 0; round < MOST_ROUNDS && this.#woken.size + this.#edited.size > 0; round++) {
      for (const key of this.#edited) {
        this.#edited.delete(key);
        if (await this.#load(key)) this.#woken.add(key);
      }
      const depths = importDepths(state.graph, this.#known.keys());
      levels = [...Map.groupBy(this.#known.keys(), (key) => depths.get(key) ?? Infinity)].sort(([a], [b]) => a - b);
      for (const [depth, keys] of levels) {
        const due = keys.filter((key) => this.#woken.has(key));
        await queue.addAll(due.map((key) => () => this.#pass(key, depth === Infinity)));
      }
    }
    const forecasts = levels.flatMap(([, keys]) => keys.flatMap((key) => this.#forecastOf(key) ?? []));
    return { forecasts, placed, state };
  }

  #forecastOf(key: string): Forecast | undefined {
    const result = this.#results.get(key)?.forecast;
    if (result === undefined || !this.#woken.has(key)) return result;
    const message = `it still changes after ${MOST_ROUNDS} rounds: what it writes feeds back into what it reads`;
    return { ...result, problem: new Problem('LimitExceeded', message) };
  }

  #changed(ref: ObjectRef): void {
    const subjects = [identityOf(ref), collectionOf(ref), collectionOf({ ...ref, namespace: undefined })];
    for (const subject of isCrd(ref) ? [...subjects, KINDS] : subjects) {
      for (const key of this.#listeners.get(subject)) if (this.#known.has(key)) this.#woken.add(key);
    }
    this.#edit(ref);
  }

  #edit(ref: ObjectRef): void {
    if (isStack(ref)) this.#edited.add(keyOf({ metadata: ref }));
    for (const key of this.#users.get(identityOf(ref))) this.#edited.add(key);
  }

  /** Reads a Stack's spec as it would be. False if the Stack would not exist. */
  async #load(key: string): Promise<boolean> {
    const { layers, graph } = this.#state;
    const object = await layers.read(refTo(STACKS, key));
    if (object === null || isProblem(object)) {
      for (const layer of this.#results.get(key)?.layers ?? []) layers.withdraw(layer);
      for (const known of [this.#known, this.#results, this.#woken, graph]) known.delete(key);
      return false;
    }
    const stack = asStored(object) as Stack;
    const ref = stack.spec.templateRef && refTo(TEMPLATES, stack.spec.templateRef.name);
    const found = ref && (await layers.read(ref));
    const template = found && !isProblem(found) ? (found as StackTemplate) : undefined;
    if (ref) this.#users.add(identityOf(ref), key);

    const setup = setUp(stack, template, true);
    const { params, ...rest } = objectAt(object, 'spec');
    const open =
      typeof object['spec'] === 'string' || typeof params === 'string' || (setup.problem && hasUnknown(rest));
    const obscurity = isProblem(found) ? found.fact : open ? 'its spec is not known yet' : undefined;
    this.#known.set(key, { stack, setup, obscurity });
    graph.set(nodeOf(stack, setup));
    for (const subject of interestsOf(stack, setup, template?.spec ?? stack.spec)) this.#listeners.add(subject, key);
    return true;
  }

  async #pass(key: string, mayCycle: boolean): Promise<void> {
    const { stack, setup, obscurity } = this.#known.get(key)!;
    const state = this.#state;
    this.#woken.delete(key);
    const world = new PreviewWorld(state, stack, setup, (subject) => this.#listeners.add(subject, key));
    if (obscurity !== undefined) world.note(obscurity);
    const resting = stack.metadata.deletionTimestamp ? 'deleting' : stack.spec.suspend ? 'suspended' : undefined;
    const idle = resting ?? (obscurity === undefined ? undefined : 'unknown');
    const result = await (idle
      ? standStill(world, idle)
      : forecast(world, mayCycle ? state.graph.cycle(key) : undefined));
    const laid = new Set(world.layers.map(({ id }) => id));
    for (const layer of this.#results.get(key)?.layers ?? []) if (!laid.has(layer.id)) state.layers.withdraw(layer);
    this.#results.set(key, { forecast: result, layers: world.layers });
  }
}
