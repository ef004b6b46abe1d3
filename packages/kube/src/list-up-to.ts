import type { KubeObject } from '@stackwire/api/kubernetes';
import type { Client } from './client.ts';
import { listPages, type Selection } from './list.ts';

/** Stops at the first page that takes it past `limit`. `onPage` may throw to end it, and may edit the objects. */
export async function listUpTo(
  client: Pick<Client, 'request'>,
  selection: Selection,
  limit: number,
  onPage?: (objects: KubeObject[]) => void,
): Promise<KubeObject[]> {
  const objects: KubeObject[] = [];
  for await (const page of listPages(client, selection)) {
    onPage?.(page.items);
    if (objects.push(...page.items) > limit) break;
  }
  return objects;
}
