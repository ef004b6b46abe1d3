import { identityOf, type ObjectRef } from '@stackwire/api/kubernetes';
import type { Json } from '@stackwire/expr/json';
import PQueue from 'p-queue';
import type { CompiledMember } from '../compile/program.ts';
import type { ImportResult } from './imports.ts';
import { isProblem, type Problem } from './outcome.ts';
import { Lane } from './pace.ts';
import type { Setup } from './setup.ts';
import type { World, Write } from './world.ts';

/** A list is paid for when it has arrived, so few may be on their way. */
const LISTS_AT_ONCE = 4;

/** What the members of one pass share. */
export class Run {
  readonly setup: Setup;
  readonly world: World;
  readonly lane = new Lane();
  /** Everything that an `apply` or `patch` has asked for, by `claimOf`. */
  readonly wanted = new Map<string, Write>();
  /** Overlays by their YAML text, which the entries of a `forEach` often share. */
  readonly overlays = new Map<string, Json>();
  /** Set before any member runs. */
  imports: readonly ImportResult[] = [];
  /** How many runs of an `apply` or `patch` have been let through. */
  plannedWrites = 0;
  readonly #limits = new Map<CompiledMember, Problem>();
  #lists: PQueue | undefined;

  constructor(setup: Setup, world: World) {
    this.setup = setup;
    this.world = world;
  }

  get lists(): PQueue {
    return (this.#lists ??= new PQueue({ concurrency: LISTS_AT_ONCE }));
  }

  /** One paced step of a member. Once a step has met a limit, the member's other entries stop there too. */
  step<T>(member: CompiledMember, work: () => T | Promise<T>): T | Problem | Promise<T | Problem> {
    return this.lane.run<T | Problem>(() => {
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
