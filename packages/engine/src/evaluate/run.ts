import type { DeletionPolicy } from '@stackwire/api';
import { identityOf, type KubeObject, type ObjectRef, type Resource, type Schema } from '@stackwire/api/kubernetes';
import { Budget, type Scope } from '@stackwire/expr';
import type { Json } from '@stackwire/expr/json';
import PQueue from 'p-queue';
import type { Backend } from '../backend.ts';
import type { CompiledMember, WriteOptions } from '../compile/program.ts';
import { BYTES_PER_UNIT } from './costs.ts';
import type { ImportResult } from './imports.ts';
import { Intake } from './intake.ts';
import { isProblem, type Problem } from './outcome.ts';
import { Lane } from './pace.ts';
import type { Setup } from './setup.ts';

/** A list is paid for when it has arrived, so few may be on their way. */
const LISTS_AT_ONCE = 4;
const READS_AT_ONCE = 16;

/** One object that an `apply` or a `patch` wants. */
export interface Write {
  verb: 'apply' | 'patch';
  member: string;
  layer: number;
  ref: ObjectRef;
  /** Whole: its namespace is set, its scalars fit the schema, and for an `apply` it bears the Stack's mark. */
  manifest: KubeObject;
  resource: Resource;
  schema: Schema;
  /** The member's own, if it has one. */
  deletionPolicy: DeletionPolicy | undefined;
  options: WriteOptions;
  /** How the Stack's imports came out in this pass. */
  imports: readonly ImportResult[];
  /** Of a Secret: even the keys of its data come from a sensitive value. */
  sensitiveKeys?: boolean;
}

/** Brings an `apply` or a `patch` about, and gives the live object. */
export type Writer = (write: Write) => Promise<KubeObject | Problem>;

export interface RunInputs {
  /** Set for the Stack of an instance, with whether that has had its `api.status` before. */
  instance?: { published: boolean } | undefined;
  setup: Setup;
  backend: Backend;
  imports: ImportResult[];
  write: Writer;
  /** Asked before a `forEach` writes anything. Gives the problem if its objects could not all be recorded. */
  forecast?: ((member: CompiledMember, runs: number, scope: Scope) => Promise<Problem | undefined>) | undefined;
}

/** What the members of one pass share. */
export class Run {
  readonly setup: Setup;
  readonly backend: Backend;
  readonly imports: readonly ImportResult[];
  readonly write: Writer;
  readonly forecast: RunInputs['forecast'];
  readonly budget = new Budget();
  readonly intake: Intake;
  /** Everything that an `apply` or `patch` has asked for, by `claimOf`. */
  readonly wanted = new Map<string, Write>();
  /** For each run of an `apply` or `patch` that wrote nothing, the object that it names, if that can be told. */
  readonly unwritten = new Map<CompiledMember, (ObjectRef | undefined)[]>();
  /** Overlays by their YAML text, which the entries of a `forEach` often share. */
  readonly overlays = new Map<string, Json>();
  /** How many runs of an `apply` or `patch` have been let through. */
  plannedWrites = 0;
  readonly #limits = new Map<CompiledMember, Problem>();
  readonly #lane: Lane;
  #lists: PQueue | undefined;
  #reads: PQueue | undefined;

  constructor({ setup, backend, imports, write, forecast }: RunInputs) {
    this.setup = setup;
    this.backend = backend;
    this.imports = imports;
    this.write = write;
    this.forecast = forecast;
    this.intake = new Intake(
      backend.share,
      imports.reduce((sum, { bytes = 0 }) => sum + bytes, 0),
    );
    this.#lane = new Lane(backend.share);
  }

  get lists(): PQueue {
    return (this.#lists ??= new PQueue({ concurrency: LISTS_AT_ONCE }));
  }

  get reads(): PQueue {
    return (this.#reads ??= new PQueue({ concurrency: READS_AT_ONCE }));
  }

  /** One paced step. What it computes may stay in memory until the pass ends. */
  paced<T>(work: () => T | Promise<T>): T | Promise<T> {
    return this.#lane.run(() => {
      const { spent, total } = this.budget;
      const result = work();
      if (spent <= total) this.backend.share?.hold((this.budget.spent - spent) * BYTES_PER_UNIT);
      return result;
    });
  }

  /** One paced step of a member. Once a step has met a limit, the member's other entries stop there too. */
  step<T>(member: CompiledMember, work: () => T | Promise<T>): T | Problem | Promise<T | Problem> {
    return this.paced<T | Problem>(() => {
      const result = this.#limits.get(member) ?? work();
      if (isProblem(result) && result.reason === 'LimitExceeded') this.#limits.set(member, result);
      return result;
    });
  }
}

/** An object is applied once, but several members may each patch it. */
export function claimOf(ref: ObjectRef, patchingMember: string | undefined): string {
  return patchingMember === undefined ? identityOf(ref) : `${identityOf(ref)}/${patchingMember}`;
}
