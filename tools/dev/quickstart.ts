import { readFileSync } from 'node:fs';
import type { Cluster } from '../cluster/cluster.ts';
import { documentsOf } from '../cluster/objects.ts';
import { inRepository } from '../cluster/repository.ts';
import { Tenant } from '../cluster/tenant.ts';

const NEW_HOST = '10.8.217.99';

const read = (path: string): string => readFileSync(inRepository(path), 'utf8');

/** Runs examples/quickstart, playing Config Connector's part, and tells the story through `say`. */
export async function runQuickstart(cluster: Cluster, say: (text: string) => void): Promise<void> {
  const [data, shop] = [new Tenant(cluster.admin, 'data'), new Tenant(cluster.admin, 'shop')];
  const show = async (command: string): Promise<void> =>
    say(`\n$ kubectl ${command}\n${(await cluster.kubectl(command.split(' '))).trimEnd()}`);
  const showUrl = (): Promise<void> => show('-n shop get configmap web-env -o jsonpath={.data.REDIS_URL}');
  const arrival = (host: string): Promise<unknown> =>
    shop.expect('ConfigMap/web-env', { data: { REDIS_URL: `redis://${host}:6379` } });

  say('\n1. Apply examples/quickstart. Redis has no address yet, so both Stacks wait, and say for what.');
  const [{ status, ...redis }] = documentsOf(read('examples/quickstart/redis.yaml'));
  await cluster.objects.put(read('test/crds/redisinstance.yaml'));
  await cluster.objects.put(read('examples/quickstart/accounts.yaml'));
  await cluster.objects.put(redis);
  await cluster.objects.put(read('examples/quickstart/stacks.yaml'));
  await data.reason('cache', 'WaitingForReady');
  await shop.reason('web', 'ImportUnavailable');
  await show('get stacks -A');

  say(`\n2. Redis comes up at ${status.host}. Its address crosses from the namespace "data" to "shop".`);
  await data.setStatus('RedisInstance/main', status);
  await arrival(status.host);
  await Promise.all([data.ready('cache'), shop.ready('web')]);
  await show('get stacks -A');
  await showUrl();

  say(`\n3. Redis moves to ${NEW_HOST}.`);
  const began = performance.now();
  await data.setStatus('RedisInstance/main', { host: NEW_HOST });
  await arrival(NEW_HOST);
  const elapsed = Math.ceil(performance.now() - began);
  await showUrl();
  say(`\nThe change arrived within ${elapsed} ms.`);
}
