import type { Dispatcher } from 'undici';
import { ApiError } from './api-error.ts';

const MOST_REPLY_BYTES = 256 * 1024 * 1024;

/** Takes a successful reply as it comes. What it throws ends the request, and is what that fails with. */
export interface BodyReader {
  onOpen(): void;
  onData(chunk: Buffer): void;
}

export interface Reply {
  code: number;
  retryAfterSeconds: number;
  /** Empty if a reader took the body. */
  text: string;
}

export interface ExchangeOptions {
  signal: AbortSignal | undefined;
  reader: BodyReader | undefined;
  /** Called once: when the reply begins, or with 0 when none will. */
  onStatus(code: number): void;
}

/** One request and its reply. It uses undici's lowest interface, since a stream for each reply costs more than the rest. */
export function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  options: ExchangeOptions,
): Promise<Reply> {
  return new Promise((resolve, reject) => dispatcher.dispatch(request, new Exchange(options, resolve, reject)));
}

class Exchange implements Dispatcher.DispatchHandler {
  readonly #options: ExchangeOptions;
  readonly #resolve: (reply: Reply) => void;
  readonly #reject: (error: unknown) => void;
  readonly #chunks: Buffer[] = [];
  #bytes = 0;
  #code = 0;
  #retryAfterSeconds = NaN;
  #reader: BodyReader | undefined;
  #stopListening: (() => void) | undefined;

  constructor(options: ExchangeOptions, resolve: (reply: Reply) => void, reject: (error: unknown) => void) {
    this.#options = options;
    this.#resolve = resolve;
    this.#reject = reject;
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    const { signal } = this.#options;
    if (signal === undefined) return;
    const abort = (): void => controller.abort(signal.reason as Error);
    this.#stopListening?.();
    this.#stopListening = () => signal.removeEventListener('abort', abort);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort);
  }

  onResponseStart(controller: Dispatcher.DispatchController, code: number, headers: Record<string, unknown>): void {
    if (code < 200) return;
    this.#code = code;
    this.#retryAfterSeconds = Number(headers['retry-after']);
    this.#options.onStatus(code);
    if (code < 300) this.#reader = this.#options.reader;
    this.#tell(controller, (reader) => reader.onOpen());
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#reader !== undefined) this.#tell(controller, (reader) => reader.onData(chunk));
    else if ((this.#bytes += chunk.length) <= MOST_REPLY_BYTES) this.#chunks.push(chunk);
    else controller.abort(new Error('the reply is too large'));
  }

  onResponseEnd(): void {
    this.#stopListening?.();
    const text = Buffer.concat(this.#chunks, this.#bytes).toString();
    this.#resolve({ code: this.#code, retryAfterSeconds: this.#retryAfterSeconds, text });
  }

  onResponseError(_: Dispatcher.DispatchController, cause: Error): void {
    this.#stopListening?.();
    const error = ApiError.unanswered(cause);
    if (this.#code === 0) this.#options.onStatus(0);
    else error.cutOff = false;
    this.#reject(error);
  }

  #tell(controller: Dispatcher.DispatchController, news: (reader: BodyReader) => void): void {
    try {
      if (this.#reader !== undefined) news(this.#reader);
    } catch (error) {
      this.#reject(error);
      controller.abort(error as Error);
    }
  }
}
