import { keyOf, type Progress, type Stack } from '@stackwire/api';
import { identityOf, refOf } from '@stackwire/api/kubernetes';
import type { PassResult } from '@stackwire/engine';
import { isUnderWay } from '@stackwire/engine/rollout';
import { backoffMs, pause } from '@stackwire/kube';
import type { Services } from '../live/services.ts';
import type { Runner } from '../scheduling/runner.ts';
import type { Subject } from './rollouts.ts';
import { tryRevision } from './try-revision.ts';

/** A failure may rest on an object that the consumer reads, so it is tried again after this long. */
export const PREFLIGHT_RETRY_MS = 10_000;
/** An API error counts as a failure only once it has come this often in a row. */
const MOST_ATTEMPTS = 3;

interface Result {
  failure: string | undefined;
  /** The consumer, as it was tried. */
  generation: number | undefined;
  resourceVersion: string | undefined;
  at: number;
}

/** One revision, being tried on its consumers. Results are kept in memory, so a restart tries them again. */
class Trial {
  subject: Subject;
  readonly name: string;
  readonly results = new Map<string, Result>();
  readonly #request: (stack: string) => void;

  constructor(subject: Subject, name: string, request: (stack: string) => void) {
    this.subject = subject;
    this.name = name;
    this.#request = request;
  }

  /** Undefined until the consumer has been tried with its present spec. Asking has it tried. */
  resultFor(stack: Stack): Result | undefined {
    const { generation, resourceVersion } = stack.metadata;
    const known = this.results.get(keyOf(stack));
    const result = known?.generation === generation ? known : undefined;
    const doubtful =
      result?.failure && (result.resourceVersion !== resourceVersion || Date.now() - result.at >= PREFLIGHT_RETRY_MS);
    if (result === undefined || doubtful) this.#request(keyOf(stack));
    return result;
  }
}

/** Tries revisions on their consumers, as background work of each consumer's namespace. */
export class Preflights {
  readonly #services: Services;
  readonly #runner: Runner;
  /** By the identity of the Output or template. */
  readonly #trials = new Map<string, Trial>();

  constructor(services: Services, runner: Runner) {
    this.#services = services;
    this.#runner = runner;
  }

  /** Undefined once there is nothing to try. */
  of(subject: Subject, progress: Progress): Trial | undefined {
    if (!isUnderWay(progress) || progress.preflightPassed) {
      this.forget(subject.object);
      return undefined;
    }
    const identity = identityOf(refOf(subject.object));
    // A retry tries everyone again.
    const name = `${subject.object.metadata.uid} ${progress.target} ${progress.handledCommand}`;
    const known = this.#trials.get(identity);
    const trial: Trial =
      known?.name === name
        ? known
        : new Trial(subject, name, (stack) =>
            this.#runner.inBackground(stack, `preflight ${identity}`, () => this.#run(identity, trial, stack)),
          );
    trial.subject = subject;
    this.#trials.set(identity, trial);
    return trial;
  }

  forget(object: Subject['object']): void {
    this.#trials.delete(identityOf(refOf(object)));
  }

  /** Gives what the expressions cost. */
  async #run(identity: string, trial: Trial, key: string): Promise<number> {
    const stack = this.#services.caches.stacks.get(key);
    if (stack === undefined || this.#trials.get(identity) !== trial) return 0;
    const tryOnce = (): Promise<PassResult> =>
      tryRevision(this.#services, stack, this.#runner.rememberedBy(stack), trial.subject.object);
    let result = await tryOnce();
    for (let attempt = 1; result.problem?.reason === 'ApiError' && attempt < MOST_ATTEMPTS; attempt++) {
      await pause(backoffMs(attempt, 100, 1000));
      result = await tryOnce();
    }
    const { generation, resourceVersion } = stack.metadata;
    trial.results.set(key, { failure: result.problem?.reason, generation, resourceVersion, at: Date.now() });
    trial.subject.wake();
    return result.evaluation?.cost ?? 0;
  }
}
