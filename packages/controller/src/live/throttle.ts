import { loopsBackTo, type Cause } from './causes.ts';

/** Repeated writes of one object that pass at full speed. */
const FREE_REPEATS = 10;
const FIRST_DELAY_MS = 1000;
const MOST_DELAY_MS = 10_000;
/** A streak ends when the object has been left alone for this long past its delay. */
const CALM_MS = 5000;

/** One write, as the throttle knows it. */
export interface Rewrite {
  identity: string;
  /** Tells apart the members that write one object. */
  manager: string;
  /** The object, for the message. */
  subject: string;
  /** A digest of what is sent. */
  content: string;
  cause: Cause;
}

interface Streak {
  last: Rewrite;
  repeats: number;
  writtenAt: number;
  /** A write is being held back. */
  held: boolean;
}

const keyOf = ({ manager, identity }: Rewrite): string => `${manager}/${identity}`;

function delayOf({ repeats }: Streak): number {
  return repeats < FREE_REPEATS ? 0 : Math.min(MOST_DELAY_MS, FIRST_DELAY_MS * 2 ** (repeats - FREE_REPEATS));
}

/**
 * Slows one Stack's endless rewriting. A write repeats the last one if it has the same content (someone undid that) or
 * follows from it (a loop). A new value from outside is never slowed, by however many ways it arrives.
 */
export class Throttle {
  readonly #streaks = new Map<string, Streak>();
  readonly #now: () => number;

  constructor(now = (): number => performance.now()) {
    this.#now = now;
  }

  /** False if the write has to wait. `endPass` then says for how long. */
  allows(write: Rewrite): boolean {
    const streak = this.#repeated(write);
    if (streak === undefined) return true;
    streak.held = this.#now() < streak.writtenAt + delayOf(streak);
    return !streak.held;
  }

  /** For a write that changed the object. */
  wrote(write: Rewrite): void {
    const repeats = (this.#repeated(write)?.repeats ?? -1) + 1;
    this.#streaks.set(keyOf(write), { last: write, repeats, writtenAt: this.#now(), held: false });
  }

  /** Ends a pass, and gives the time until the next is due. */
  endPass(): number | undefined {
    // One that has just ended is still due, since the status that this pass wrote may name it.
    const due = this.#slowed().map((streak) => streak.writtenAt + delayOf(streak) + (streak.held ? 0 : CALM_MS));
    for (const [key, streak] of this.#streaks) {
      if (!streak.held && this.#isOver(streak)) this.#streaks.delete(key);
      streak.held = false;
    }
    return due.length === 0 ? undefined : Math.max(0, Math.min(...due) - this.#now()) + 1;
  }

  /** The objects whose rewriting is being slowed. */
  get subjects(): string[] {
    return this.#slowed()
      .filter((streak) => streak.held || !this.#isOver(streak))
      .map(({ last }) => last.subject);
  }

  get holdsAWrite(): boolean {
    return this.#streaks.values().some((streak) => streak.held);
  }

  #slowed(): Streak[] {
    return [...this.#streaks.values()].filter((streak) => delayOf(streak) > 0);
  }

  #repeated(write: Rewrite): Streak | undefined {
    const streak = this.#streaks.get(keyOf(write));
    if (streak === undefined || this.#isOver(streak)) return undefined;
    const { identity, content, cause } = write;
    const looping = cause.origin === streak.last.cause.origin && loopsBackTo(identity, cause);
    return looping || content === streak.last.content ? streak : undefined;
  }

  #isOver(streak: Streak): boolean {
    return this.#now() >= streak.writtenAt + delayOf(streak) + CALM_MS;
  }
}
