import { ApiError } from '@stackwire/api/kubernetes';
import type { Dispatcher } from 'undici';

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
  return new Promise((resolve, reject) => {
    const handler = new Exchange(options, resolve, reject);
    if (!handler.ended) dispatcher.dispatch(request, handler);
  });
}

class Exchange implements Dispatcher.DispatchHandler {
  ended = false;
  readonly #options: ExchangeOptions;
  readonly #resolve: (reply: Reply) => void;
  readonly #reject: (error: unknown) => void;
  readonly #chunks: Buffer[] = [];
  #bytes = 0;
  #code = 0;
  #retryAfterSeconds = NaN;
  #reader: BodyReader | undefined;
  #controller: Dispatcher.DispatchController | undefined;

  constructor(options: ExchangeOptions, resolve: (reply: Reply) => void, reject: (error: unknown) => void) {
    this.#options = options;
    this.#resolve = resolve;
    this.#reject = reject;
    if (options.signal?.aborted) this.#onAbort();
    else options.signal?.addEventListener('abort', this.#onAbort);
  }

  /** A request that was given up while it waited for its connection is never sent. */
  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.ended) controller.abort(new Error('given up'));
  }

  onResponseStart(_: unknown, code: number, headers: Record<string, unknown>): void {
    if (code < 200) return;
    this.#code = code;
    this.#retryAfterSeconds = Number(headers['retry-after']);
    this.#options.onStatus(code);
    if (code < 300) this.#reader = this.#options.reader;
    this.#tell((reader) => reader.onOpen());
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    if (this.#reader !== undefined) this.#tell((reader) => reader.onData(chunk));
    else if ((this.#bytes += chunk.length) <= MOST_REPLY_BYTES) this.#chunks.push(chunk);
    else this.#fail(new ApiError(0, 'the reply is too large'));
  }

  onResponseEnd(): void {
    this.#end();
    const text = Buffer.concat(this.#chunks).toString();
    this.#resolve({ code: this.#code, retryAfterSeconds: this.#retryAfterSeconds, text });
  }

  onResponseError(_: unknown, cause: Error): void {
    const error = ApiError.unanswered(cause);
    error.cutOff &&= this.#code === 0;
    this.#controller = undefined;
    this.#fail(error);
  }

  readonly #onAbort = (): void => this.#fail(ApiError.unanswered(this.#options.signal?.reason));

  #tell(news: (reader: BodyReader) => void): void {
    try {
      if (this.#reader !== undefined && !this.ended) news(this.#reader);
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (this.ended) return;
    this.#end();
    if (this.#code === 0) this.#options.onStatus(0);
    this.#reject(error);
    this.#controller?.abort(new Error('given up'));
  }

  #end(): void {
    this.ended = true;
    this.#options.signal?.removeEventListener('abort', this.#onAbort);
  }
}
