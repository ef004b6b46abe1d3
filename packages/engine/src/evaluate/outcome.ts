import { STALLED_REASONS, type PartNoun, type Reason } from '@stackwire/api';
import { formatPath, type Path } from '@stackwire/expr/json';
import { clip } from '../manifest/text.ts';

/** A message may quote a key or a check's text of any length, and is repeated by all that it holds up. */
const LONGEST_MESSAGE = 4000;
const STALLED = new Set<Reason>(STALLED_REASONS);

/** An import, member, check or output, by name. */
export interface Place {
  noun: PartNoun;
  name: string;
  /** `resource "env"`, for messages. */
  label: string;
}

interface Circumstances {
  /** What to do about it, where some readers are better served by the fact alone. */
  advice?: string | undefined;
  retry?: boolean;
  cause?: Problem | undefined;
  place?: Problem['place'];
  missingFrom?: string | undefined;
}

/** Why something is not done. Returned, never thrown. */
export class Problem {
  readonly reason: Reason;
  /** The fact, and then the advice. */
  readonly message: string;
  /** For a reader whom the advice does not fit, such as a user who is refused in the Stack's stead. */
  readonly fact: string;
  /** No watch is sure to announce its end, so the Stack runs again after a backoff. */
  readonly retry: boolean;
  /** Set when this only waits behind another problem. */
  readonly cause: Problem | undefined;
  /** The part and the field that it arose in. `detail` is the message without them. */
  readonly place: (Place & { path: Path; detail: string }) | undefined;
  /** The key of the imported Output that lacks the field that is waited for. */
  readonly missingFrom: string | undefined;
  readonly #advice: string | undefined;

  constructor(reason: Reason, fact: string, { advice, retry, cause, place, missingFrom }: Circumstances = {}) {
    this.reason = reason;
    this.fact = clip(fact, LONGEST_MESSAGE);
    this.message = advice === undefined ? this.fact : `${this.fact}; ${advice}`;
    this.retry = retry ?? (reason === 'ApiError' || reason === 'Forbidden');
    this.cause = cause;
    this.place = place;
    this.missingFrom = missingFrom;
    this.#advice = advice;
  }

  get state(): 'Waiting' | 'Failed' {
    return STALLED.has(this.reason) ? 'Failed' : 'Waiting';
  }

  /** The same problem, but for `changes`. */
  with(changes: Circumstances & { reason?: Reason; fact?: string }): Problem {
    const { reason = this.reason, fact = this.fact } = changes;
    const { retry, cause, place, missingFrom } = this;
    return new Problem(reason, fact, { advice: this.#advice, retry, cause, place, missingFrom, ...changes });
  }

  /** The same problem, placed: `resource "env", data.URL: …`. Text stands for a place that is no part. */
  at(place: Place | string, path: Path = []): Problem {
    const field = path.length > 0 ? `, ${formatPath(path)}` : '';
    if (typeof place === 'string') return this.with({ fact: `${place}${field}: ${this.fact}` });
    return this.with({ fact: `${place.label}${field}: ${this.fact}`, place: { ...place, path, detail: this.message } });
  }

  /** The wait of whatever this problem holds up. */
  holdsUp(what = ''): Problem {
    const cause = this.cause ?? this;
    const reason = cause.state === 'Waiting' || cause.reason === 'MemberFailed' ? cause.reason : 'WaitingForReady';
    // Only a fact that opens with the name of a part can follow "waits for". Any other is a sentence of its own.
    const namesPart = cause.place !== undefined && cause.fact.startsWith(cause.place.label);
    const fact = `${what && `${what} `}${namesPart ? 'waits for' : 'waits until this is resolved:'} ${cause.fact}`;
    return new Problem(reason, fact, { advice: cause.#advice, retry: cause.retry, cause });
  }
}

export type Outcome = { state: 'Ready' | 'Excluded' } | Problem;

export const READY: Outcome = { state: 'Ready' };
export const EXCLUDED: Outcome = { state: 'Excluded' };

/** An import, member, check or output, and how it came out. */
export interface Part {
  name: string;
  outcome: Outcome;
}

export const isProblem = (value: unknown): value is Problem => value instanceof Problem;

/** The results that are no problem. */
export function solved<T>(results: (T | Problem)[]): T[] {
  return results.filter((result): result is T => !isProblem(result));
}

/** The first failure, or else the first wait; or what that waits behind, if it is among the outcomes too. */
export function rootCause(outcomes: readonly unknown[]): Problem | undefined {
  const problems = outcomes.filter(isProblem);
  const first = problems.find((problem) => problem.state === 'Failed') ?? problems[0];
  return first?.cause !== undefined && problems.includes(first.cause) ? first.cause : first;
}

export function placeOf(noun: PartNoun, name: string): Place {
  return { noun, name, label: `${noun} ${JSON.stringify(name)}` };
}
