import { durationMs, type Progress, type RolloutPolicy } from '@stackwire/api';
import { givenIn, pack, type Given } from './assignments.ts';
import { deadlineMs } from './policy.ts';
import { completed, rolledBack } from './target.ts';

/** A Stack that imports the Output or names the template. All but its `id` and `step` come from its status. */
export interface Consumer {
  key: string;
  id: string;
  step: number;
  /** Its Ready condition, whichever revision and generation that is about. */
  ready: boolean;
  reason: string;
  stalled: boolean;
  /** The revision that its status is about. Undefined while that lags behind its spec. */
  reported: string | undefined;
  /** Suspended or being deleted. */
  resting: boolean;
  /** It has had no pass yet, which is to be with the stable revision. */
  fresh: boolean;
  /** Undefined until the target has been tried on it. */
  preflight?: { failure: string | undefined } | undefined;
}

export interface Advance {
  progress: Progress;
  /** When time alone may move the rollout on. */
  dueAt?: number;
}

type Failure = NonNullable<Progress['failures']>[number];

const MOST_FAILURES_LISTED = 20;

/** Whether the target is still to be tried on a consumer, before anyone gets it. */
export function awaitsPreflight(policy: RolloutPolicy, progress: Progress, { ready, resting }: Consumer): boolean {
  return policy.preflight !== false && !progress.preflightPassed && isUnderWay(progress) && ready && !resting;
}

export function isUnderWay({ phase }: Progress): boolean {
  return phase !== 'Complete' && phase !== 'RolledBack';
}

/**
 * Moves a rollout as far as it can go now. It depends on nothing but its arguments, so what is stored is all that a
 * restart needs. `stored` has caught up with the newest revision, and `consumers` are in the order of their turns.
 */
export function advance(policy: RolloutPolicy, stored: Progress, consumers: readonly Consumer[], now: number): Advance {
  const total = consumers.length;
  if (!isUnderWay(stored)) return { progress: { ...stored, total, updated: stored.phase === 'Complete' ? total : 0 } };
  const rollout = new Rollout(policy, stored, consumers, now);
  return rollout.preflight() ?? rollout.failure() ?? rollout.steps();
}

class Rollout {
  readonly #policy: RolloutPolicy;
  readonly #stored: Progress;
  readonly #consumers: readonly Consumer[];
  readonly #now: number;
  readonly #given = new Map<string, Given>();

  constructor(policy: RolloutPolicy, stored: Progress, consumers: readonly Consumer[], now: number) {
    this.#policy = policy;
    this.#stored = stored;
    this.#consumers = consumers;
    this.#now = now;
    const before = givenIn(stored);
    for (const consumer of consumers) {
      const given = before.get(consumer.id);
      if (given?.revision === stored.target) this.#give(consumer, given.uncounted, given.since);
      else if (given !== undefined) this.#given.set(consumer.id, given);
    }
  }

  /** A failed preflight always halts. */
  preflight(): Advance | undefined {
    const tried = this.#consumers.filter((consumer) => awaitsPreflight(this.#policy, this.#stored, consumer));
    const failures = tried.flatMap(({ key, preflight }) =>
      preflight?.failure ? [{ stack: key, reason: preflight.failure }] : [],
    );
    const pending = tried.some(({ preflight }) => preflight === undefined);
    // What was found before a restart stands until it has been tried again.
    if (pending && this.#stored.phase === 'Halted') {
      return this.#result({ phase: 'Halted' }, this.#stored.failures ?? []);
    }
    if (this.#areTooMany(failures)) return this.#result({ phase: 'Halted' }, failures);
    return pending ? this.#result({ phase: 'Progressing' }, failures) : undefined;
  }

  failure(): Advance | undefined {
    if (!this.#areTooMany(this.#failures())) return undefined;
    const { progress, dueAt } = this.#result({ phase: 'Halted', preflightPassed: true, soakingSince: undefined });
    if (this.#policy.onFailure !== 'Rollback') return { progress, dueAt };
    return { progress: rolledBack(progress, progress.stable, progress.target) };
  }

  steps(): Advance {
    const { steps = [] } = this.#policy;
    const last = this.#consumers.reduce((most, { step }) => Math.max(most, step), Math.max(steps.length, 1));
    let { soakingSince } = this.#stored;
    for (let step = Math.min(this.#stored.step ?? 1, last); step <= last; step++, soakingSince = undefined) {
      const { approval, soak = '0s', maxConcurrent = Infinity } = steps[step - 1] ?? {};
      const at = { step, preflightPassed: true, soakingSince: undefined };
      if (approval && this.#stored.approvedStep !== step) return this.#result({ ...at, phase: 'AwaitingApproval' });
      if (!this.#fill(step, maxConcurrent)) return this.#result({ ...at, phase: 'Progressing' });

      soakingSince ??= new Date(this.#now).toISOString();
      const soakedAt = Date.parse(soakingSince) + (durationMs(soak) ?? 0);
      if (this.#now < soakedAt && this.#consumers.some((consumer) => consumer.step === step)) {
        return { ...this.#result({ ...at, phase: 'Progressing', soakingSince }), dueAt: soakedAt };
      }
    }
    const progress = { ...this.#stored, step: last, total: this.#consumers.length };
    return { progress: completed({ policy: this.#policy, progress, newest: progress.target })! };
  }

  /** Gives the target to those whose turn it is. True once they all have it, and nobody is waited for. */
  #fill(step: number, maxConcurrent: number): boolean {
    let busy = this.#consumers.filter((consumer) => this.#isAwaited(consumer)).length;
    for (const consumer of this.#consumers) {
      const given = this.#given.get(consumer.id);
      if (consumer.step > step || consumer.fresh || given?.revision === this.#stored.target) continue;
      if (busy >= maxConcurrent) return false;
      const uncounted = given ? given.uncounted : consumer.resting || !consumer.ready || undefined;
      this.#give({ ...consumer, reported: undefined }, uncounted, undefined);
      if (this.#isAwaited(consumer)) busy++;
    }
    return busy === 0;
  }

  /** A consumer that was Ready with the target and no longer is has a new deadline. */
  #give({ id, ready, reported, resting }: Consumer, uncounted: boolean | undefined, since: string | undefined): void {
    const revision = this.#stored.target;
    const settled = uncounted || resting || (ready && reported === revision);
    this.#given.set(id, {
      revision,
      uncounted,
      since: settled ? undefined : (since ?? new Date(this.#now).toISOString()),
    });
  }

  #deadlineOf({ id }: Consumer): number {
    const since = this.#given.get(id)?.since;
    return since === undefined ? Infinity : Date.parse(since) + deadlineMs(this.#policy);
  }

  #hasFailed(consumer: Consumer): boolean {
    const deadline = this.#deadlineOf(consumer);
    return (
      deadline < Infinity && (this.#now >= deadline || (consumer.stalled && consumer.reported === this.#stored.target))
    );
  }

  #isAwaited(consumer: Consumer): boolean {
    return this.#deadlineOf(consumer) < Infinity && !this.#hasFailed(consumer);
  }

  #failures(): Failure[] {
    const failed = this.#consumers.filter((consumer) => this.#hasFailed(consumer));
    return failed.map(({ key, ready, reason }) => ({
      stack: key,
      reason: ready ? 'ProgressDeadlineExceeded' : reason,
    }));
  }

  #areTooMany(failures: Failure[]): boolean {
    return failures.length > (this.#policy.maxFailures ?? 0);
  }

  #result(changes: Partial<Progress>, failures = this.#failures()): Advance {
    const { target } = this.#stored;
    const awaited = this.#consumers.filter((consumer) => this.#isAwaited(consumer));
    return {
      progress: {
        ...this.#stored,
        ...changes,
        updated: [...this.#given.values()].filter(({ revision }) => revision === target).length,
        total: this.#consumers.length,
        failures: failures.length > 0 ? failures.slice(0, MOST_FAILURES_LISTED) : undefined,
        assignments: pack(this.#given),
      },
      dueAt: awaited.reduce((first, consumer) => Math.min(first, this.#deadlineOf(consumer)), Infinity),
    };
  }
}
