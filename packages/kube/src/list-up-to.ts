import type { KubeObject } from '@stackwire/api/kubernetes';
import type { Client } from './client.ts';
import { listPages, type Selection } from './list.ts';

/** Stops at the first page that takes it past `limit`. */
export async function listUpTo(
  client: Pick<Client, 'request'>,
  selection: Selection,
  limit: number,
): Promise<KubeObject[]> {
  const objects: KubeObject[] = [];
  for await (const page of listPages(client, selection)) if (objects.push(...page.items) > limit) break;
  return objects;
}
