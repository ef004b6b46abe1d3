import { ApiError } from '@stackwire/api/kubernetes';
import type { Reply } from './exchange.ts';

/** As many as client-go makes. */
const MOST_DELAYED_RETRIES = 10;
const MOST_RECONNECTS = 2;

/** Decides whether one request is sent again. Each method gives the wait in milliseconds, or throws the request's error. */
export class Retries {
  readonly #isWrite: boolean;
  #waitLeftMs: number;
  #delayed = 0;
  #reconnects = 0;
  #signedInAgain = false;
  #inDoubt: ApiError | undefined;

  constructor(isWrite: boolean, mostWaitMs: number) {
    this.#isWrite = isWrite;
    this.#waitLeftMs = mostWaitMs;
  }

  /** A write may have happened, so only a read that was cut off is sent again. */
  afterError(error: unknown): number {
    if (error instanceof ApiError && error.cutOff && !this.#isWrite && this.#reconnects++ < MOST_RECONNECTS) return 0;
    throw error;
  }

  afterReply({ code, retryAfterSeconds, text }: Reply): number {
    if (code === 401 && !this.#signedInAgain) {
      this.#signedInAgain = true;
      return 0;
    }
    const error = ApiError.fromReply(code, text);
    // A write that met a server error may have happened, which a later refusal must not hide.
    if (this.#isWrite && code >= 500) this.#inDoubt = error;
    const waitMs = retryAfterSeconds * 1000;
    const invited = (code === 429 || code >= 500) && waitMs <= this.#waitLeftMs;
    if (!invited || this.#delayed++ === MOST_DELAYED_RETRIES) throw this.#inDoubt ?? error;
    this.#waitLeftMs -= waitMs;
    return waitMs;
  }
}
