import { once } from 'node:events';
import { createServer, type Server } from 'node:https';
import { backoffMs, pause } from '@stackwire/kube';
import { CertificateKeeper, type KeeperOptions } from './keeper.ts';
import { reviewListener } from './requests.ts';

export interface WebhookOptions extends KeeperOptions {
  /** With no host, every interface. */
  listen: { host?: string | undefined; port: number };
}

const CLOSE_GRACE_MS = 1000;

/**
 * Serves admission reviews and keeps their certificate. Resolves once it serves, or has failed to and logged why:
 * the webhook fails open, so it goes on trying and never stops the controller.
 */
export async function startWebhook(options: WebhookOptions): Promise<{ close(): Promise<void> }> {
  const { log } = options;
  const stopping = new AbortController();
  const server = createServer(
    {
      handshakeTimeout: 10_000,
      requestTimeout: 10_000,
      connectionsCheckingInterval: 5000,
      // Longer than the API server's 90 s, so that it never sends a review on a connection that we are closing.
      keepAliveTimeout: 120_000,
    },
    reviewListener((error) => log.warn({ error: String(error) }, 'the webhook could not check an object')),
  );
  server.on('error', (error) => log.warn({ error: String(error) }, 'the webhook cannot listen; retrying'));

  let served = '';
  const keeper = new CertificateKeeper(options, ({ cert, key }) => {
    if (cert !== served) server.setSecureContext({ cert, key });
    served = cert;
  });
  const keeping = keeper.run(stopping.signal);
  await keeper.attempted;
  const retrying = (await listen(server, options)) ? undefined : keepTrying(server, options, stopping.signal);

  return {
    async close() {
      stopping.abort();
      await Promise.all([keeping, retrying]);
      const closed = new Promise((resolve) => server.close(resolve));
      await Promise.race([closed, pause(CLOSE_GRACE_MS)]);
      server.closeAllConnections();
    },
  };
}

async function listen(server: Server, { listen: { host, port } }: WebhookOptions): Promise<boolean> {
  server.listen({ host: host || undefined, port });
  return once(server, 'listening').then(
    () => true,
    () => false,
  );
}

async function keepTrying(server: Server, options: WebhookOptions, signal: AbortSignal): Promise<void> {
  for (let failures = 0; ; failures++) {
    await pause(backoffMs(failures, 200, 30_000), signal);
    if (signal.aborted || (await listen(server, options))) return;
  }
}
