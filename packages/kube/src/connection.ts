import { addAbortListener } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Dispatcher } from 'undici';
import { dispatcherFor } from './dispatcher.ts';
import type { Credentials, Endpoint } from './endpoint.ts';

const CREDENTIALS_MAX_AGE_MS = 60_000;

export interface Session extends Credentials {
  dispatcher: Dispatcher;
}

/** Kept connections to one endpoint, and the credentials to send on them. One refresh serves all callers. */
export class Connection {
  readonly #endpoint: Endpoint;
  readonly #connectTimeoutMs: number;
  #session: Session | undefined;
  #refresh: Promise<Session> | undefined;
  #expires = 0;
  #closed = false;

  constructor(endpoint: Endpoint, connectTimeoutMs: number) {
    this.#connectTimeoutMs = connectTimeoutMs;
    this.#endpoint = endpoint;
  }

  /** The signal ends this caller's wait for a login, which goes on for the others. */
  session(signal: AbortSignal | undefined): Session | Promise<Session> {
    if (this.#session !== undefined && performance.now() < this.#expires) return this.#session;
    signal?.throwIfAborted();
    const refresh = (this.#refresh ??= this.#open().finally(() => (this.#refresh = undefined)));
    if (signal === undefined) return refresh;
    return new Promise((resolve, reject) => {
      const listener = addAbortListener(signal, () => reject(signal.reason as Error));
      void refresh.then(resolve, reject).finally(() => listener[Symbol.dispose]());
    });
  }

  /** Has the next request read the credentials again, unless that has happened since this session. */
  distrust(session: Session): void {
    session.onRefused?.();
    if (session === this.#session) this.#expires = 0;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#session?.dispatcher.destroy();
  }

  async #open(): Promise<Session> {
    const credentials = await this.#endpoint.credentials();
    if (this.#closed) throw new Error('the client is closed');
    const previous = this.#session;
    const reusable = previous !== undefined && isDeepStrictEqual(previous.tls, credentials.tls);
    const dispatcher = reusable
      ? previous.dispatcher
      : dispatcherFor(credentials.tls, this.#endpoint.proxyUrl, this.#connectTimeoutMs);
    if (!reusable) previous?.dispatcher.close().catch(() => undefined);
    this.#session = { ...credentials, dispatcher };
    const goodForMs = (credentials.expiresAt ?? Infinity) - Date.now();
    this.#expires = performance.now() + Math.min(CREDENTIALS_MAX_AGE_MS, goodForMs);
    return this.#session;
  }
}
