import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { pause } from '@stackwire/kube';
import type { Registry } from 'prom-client';

export interface Address {
  /** Undefined for every interface. */
  host: string | undefined;
  port: number;
}

/** Rendering metrics gets at most one part in this many of the process's time. */
const SCRAPE_SHARE = 4;

/** Serves `/healthz`, `/readyz` and `/metrics`. */
export async function serveProbes(address: Address, registry: Registry, isReady: () => boolean): Promise<Server> {
  const scrape = sharedScrape(registry);
  const server = createServer((request, response) => {
    const send = (code: number, body: string, type = 'text/plain'): void =>
      void response.writeHead(code, { 'content-type': type }).end(body);
    const path = request.url?.split('?')[0];
    if (path === '/healthz') send(200, 'ok\n');
    else if (path === '/readyz') send(isReady() ? 200 : 503, isReady() ? 'ok\n' : 'not ready\n');
    else if (path !== '/metrics') send(404, 'not found\n');
    else {
      scrape().then(
        (text) => send(200, text, registry.contentType),
        () => send(500, 'could not collect the metrics\n'),
      );
    }
  });
  await once(server.listen(address.port, address.host), 'listening').catch((error: Error) => {
    throw new Error(`cannot serve metrics and probes: ${error.message}; choose another address with --listen`);
  });
  // A connection that cannot be accepted, for want of file descriptors, is no reason to end the process.
  return server.on('error', () => undefined);
}

/** Anyone can ask, and thousands of Stacks take long to render, so those who wait share the next rendering. */
function sharedScrape(registry: Registry): () => Promise<string> {
  let next: Promise<string> | undefined;
  let restUntil = 0;
  const render = async (): Promise<string> => {
    await pause(restUntil - performance.now());
    const began = performance.now();
    try {
      return await registry.metrics();
    } finally {
      restUntil = began + (performance.now() - began) * SCRAPE_SHARE;
      next = undefined;
    }
  };
  return () => (next ??= render());
}
