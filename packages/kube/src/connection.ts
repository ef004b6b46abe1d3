import { isDeepStrictEqual } from 'node:util';
import { Agent, ProxyAgent, type Dispatcher } from 'undici';
import type { Credentials, Endpoint } from './credentials.ts';

const CREDENTIALS_MAX_AGE_MS = 60_000;
const CONNECT_TIMEOUT_MS = 5000;

export interface Session extends Credentials {
  dispatcher: Dispatcher;
}

/** Kept connections to one endpoint, and the credentials to send on them. One refresh serves all callers. */
export class Connection {
  readonly #endpoint: Endpoint;
  #session: Session | undefined;
  #refresh: Promise<Session> | undefined;
  #expires = 0;
  #closed = false;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  session(): Session | Promise<Session> {
    if (this.#session !== undefined && performance.now() < this.#expires) return this.#session;
    return (this.#refresh ??= this.#open().finally(() => (this.#refresh = undefined)));
  }

  /** Has the next request read the credentials again, unless that has happened since this session. */
  distrust(session: Session): void {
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
    if (!reusable) previous?.dispatcher.close().catch(() => undefined);
    this.#session = { ...credentials, dispatcher: reusable ? previous.dispatcher : this.#dispatcher(credentials) };
    this.#expires = performance.now() + CREDENTIALS_MAX_AGE_MS;
    return this.#session;
  }

  /** HTTP/1.1 with no cap, so that a watch or a stalled request never holds up another. The client caps requests. */
  #dispatcher({ tls }: Credentials): Dispatcher {
    const options = { allowH2: false, keepAliveTimeout: 60_000 };
    const connect = { ...tls, allowH2: false, timeout: CONNECT_TIMEOUT_MS };
    const uri = this.#endpoint.proxyUrl;
    return uri ? new ProxyAgent({ ...options, uri, requestTls: connect }) : new Agent({ ...options, connect });
  }
}
