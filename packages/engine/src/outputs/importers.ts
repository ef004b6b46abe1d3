import { keyOf, type Output } from '@stackwire/api';
import { isInUse } from '../analyze/keys.ts';
import { promisedKeys } from '../compile/contract.ts';
import type { Graph } from '../graph/graph.ts';
import { lastAccepted } from './hand-written.ts';

const MOST_IMPORTERS_LISTED = 100;
/** Over all the keys of an Output, so that importers cannot make it large. */
const MOST_KEY_USERS_LISTED = 500;

export function importerStatus(graph: Graph, output: string): { importerCount: number; importers: string[] } {
  const importers = graph.importers(output);
  return { importerCount: importers.length, importers: importers.slice(0, MOST_IMPORTERS_LISTED) };
}

/** Who uses each promised key, for an owner who may not read the importers. */
export function keyUserStatus(graph: Graph, output: Output): NonNullable<Output['status']>['keyUsers'] {
  const { keys } = lastAccepted(output)?.spec ?? {};
  const usages = keys ? [...graph.keyUsages(keyOf(output))] : [];
  const promised = usages.length > 0 ? promisedKeys(keys) : [];
  const most = Math.min(MOST_IMPORTERS_LISTED, Math.floor(MOST_KEY_USERS_LISTED / promised.length));
  const used = promised.flatMap((key) => {
    const users = usages.filter(([, usage]) => isInUse(usage, key)).map(([importer]) => importer);
    return users.length === 0 ? [] : [{ key, count: users.length, importers: users.slice(0, most) }];
  });
  return used.length > 0 ? used : undefined;
}
