import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { STACKS } from '@stackwire/api/kubernetes';
import { connect } from '../connect.ts';
import { Failure } from '../failure.ts';
import type { ClusterOptions } from '../flags/shared.ts';
import { paint, printLine } from '../terminal.ts';
import { pageAssets } from '../ui/assets.ts';
import { Feed } from '../ui/feed.ts';
import { LiveCluster, mayFollow, tryFollowing } from '../ui/live.ts';
import { LOOPBACK, serve } from '../ui/server.ts';

interface Options extends ClusterOptions {
  allNamespaces?: boolean;
  port: number;
}

export async function run(options: Options): Promise<number> {
  const { client, namespace: own } = await connect(options);
  const everywhere =
    options.allNamespaces || (options.namespace === undefined && (await mayFollow(client, { resource: STACKS })));
  const namespace = everywhere ? undefined : own;
  await tryFollowing(client, { resource: STACKS, namespace });

  const cluster = new LiveCluster(client, namespace, () => feed.notify());
  const feed: Feed = new Feed(cluster, client);
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  await cluster.start(stop.signal);
  const server = await serve(options.port, await pageAssets(), feed.subscribe).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw new Failure(`cannot listen on port ${options.port}: ${cause}; choose another with --port`);
  });

  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  const scope = namespace === undefined ? 'every namespace' : `the namespace ${namespace}`;
  printLine([`Showing ${scope} at `, paint('cyan', url), paint('dim', '  (Ctrl-C stops it)')]);
  if (!stop.signal.aborted) await once(stop.signal, 'abort');
  return 0;
}
