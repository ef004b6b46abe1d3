import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { Agent, createServer, request as forward, type Server } from 'node:https';
import { type AddressInfo, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { TLSSocket } from 'node:tls';
import type { ControlPlane } from './control-plane.ts';
import { LOOPBACK } from './ports.ts';

export interface ProxiedRequest {
  method: string;
  /** With the query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  watch: boolean;
  /** Changes something, and is neither a dry run nor for a Lease. */
  write: boolean;
}

/** `stall` never answers. `lose-reply` lets the API server act, then resets. A number is a refusal with that code. */
export type ProxyFault = 'reset' | 'stall' | 'lose-reply' | number | { status: number; body: unknown };

/** Returns nothing to let the request through. The request waits for an asynchronous rule. */
export type ProxyRule = (request: ProxiedRequest) => ProxyFault | undefined | Promise<ProxyFault | undefined>;

/** Stands before an API server on loopback, with the same certificate, and fails as it is told to. */
export class FaultProxy {
  /** Every request so far. A test may empty it. */
  readonly requests: ProxiedRequest[] = [];
  readonly #rules = new Set<ProxyRule>();
  readonly #sockets = new Set<Socket>();
  /** What runs over each socket, by the client's port. */
  readonly #secured = new Map<number | undefined, TLSSocket>();
  readonly #streams = new Map<ServerResponse, IncomingMessage>();
  readonly #target: string;
  readonly #agent: Agent;
  readonly #server: Server;

  private constructor(plane: ControlPlane) {
    this.#target = plane.server;
    this.#agent = new Agent({ keepAlive: true, ca: plane.tls.cert });
    this.#server = createServer({ ...plane.tls, keepAliveTimeout: 600_000 }, (incoming, outgoing) => {
      this.#serve(incoming, outgoing).catch(() => outgoing.destroy());
    });
    this.#server.on('connection', (socket) => {
      if (!(socket instanceof Socket)) return;
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    });
    this.#server.on('secureConnection', (socket) => {
      const port = socket.remotePort;
      this.#secured.set(
        port,
        socket.once('close', () => this.#secured.delete(port)),
      );
    });
  }

  static async start(plane: ControlPlane): Promise<FaultProxy> {
    const proxy = new FaultProxy(plane);
    await new Promise<void>((resolve) => proxy.#server.listen(0, LOOPBACK, resolve));
    return proxy;
  }

  get url(): string {
    return `https://${LOOPBACK}:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Applies the rule to each request until the returned function is called. */
  intercept(rule: ProxyRule): () => void {
    this.#rules.add(rule);
    return () => void this.#rules.delete(rule);
  }

  /** Applies the fault to the next matching request alone, and resolves when that has arrived. */
  failOnce(matches: (request: ProxiedRequest) => boolean, fault: ProxyFault): Promise<ProxiedRequest> {
    return new Promise((resolve) => {
      const lift = this.intercept((request) => {
        if (!matches(request)) return undefined;
        lift();
        resolve(request);
        return fault;
      });
    });
  }

  /** Sends a TCP reset on every open connection. */
  resetConnections(): void {
    for (const socket of this.#sockets) {
      // Node never closes a socket that is reset while it shuts down, and then spins when the process should exit.
      if (this.#secured.get(socket.remotePort)?.writableEnded === false) socket.resetAndDestroy();
      else socket.destroy();
    }
  }

  /** Holds back the events of the open watches whose path matches, until the returned function is called. */
  stallWatches(matches: (path: string) => boolean = () => true): () => void {
    const stalled = [...this.#streams].filter(([outgoing]) => matches(outgoing.req.url ?? ''));
    for (const [outgoing, reply] of stalled) {
      this.#streams.delete(outgoing);
      reply.unpipe(outgoing);
    }
    return () => {
      for (const [outgoing, reply] of stalled.splice(0)) if (!outgoing.destroyed) this.#stream(reply, outgoing);
    };
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
    this.#agent.destroy();
  }

  async #serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const body = await buffer(incoming);
    const request = describe(incoming, body);
    this.requests.push(request);
    let fault: ProxyFault | undefined;
    for (const rule of this.#rules) fault ??= await rule(request);

    if (fault === 'stall') return;
    if (fault === 'reset') return void outgoing.destroy();
    if (typeof fault === 'number' || typeof fault === 'object') return refuse(outgoing, fault);

    const { method, path, headers } = request;
    const upstream = forward(this.#target, { method, path, headers, agent: this.#agent }, (reply) => {
      reply.once('error', () => outgoing.destroy());
      if (fault === 'lose-reply') {
        reply.resume();
        outgoing.destroy();
        return;
      }
      outgoing.writeHead(reply.statusCode ?? 502, reply.headers);
      if (request.watch) this.#stream(reply, outgoing);
      else reply.pipe(outgoing);
    });
    upstream.on('error', () => outgoing.destroy()).end(body);
    outgoing.once('close', () => {
      this.#streams.delete(outgoing);
      // As on a real network, a write that has been sent may land after its client has gone.
      if (request.watch) upstream.destroy();
    });
  }

  #stream(reply: IncomingMessage, outgoing: ServerResponse): void {
    outgoing.flushHeaders();
    this.#streams.set(outgoing, reply);
    reply.pipe(outgoing);
  }
}

function describe({ method = 'GET', url: path = '/', headers }: IncomingMessage, body: Buffer): ProxiedRequest {
  const watch = /[?&]watch=(1|true)/.test(path);
  const write = method !== 'GET' && !/\/leases\b|[?&]dryRun=/.test(path);
  return { method, path, headers, body: body.toString(), watch, write };
}

function refuse(outgoing: ServerResponse, fault: number | { status: number; body: unknown }): void {
  const failure = { apiVersion: 'v1', kind: 'Status', status: 'Failure', message: 'injected fault', code: fault };
  const { status, body } = typeof fault === 'number' ? { status: fault, body: failure } : fault;
  outgoing.writeHead(status, { 'content-type': 'application/json', ...(status === 429 && { 'retry-after': '1' }) });
  outgoing.end(JSON.stringify(body));
}
