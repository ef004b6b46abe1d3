import { Blocked, fromJson, type Value } from '@stackwire/expr';
import type { Json } from '@stackwire/expr/json';
import type { Cluster } from '../backend.ts';
import { undiscovered, unlessStale } from './kinds.ts';
import { DataLens } from './lenses.ts';
import { isProblem } from './outcome.ts';

const CLUSTER_SCHEMA = { properties: { version: {}, apiVersions: {} } };

/** The `cluster` variable. */
export async function clusterValue(cluster: Cluster): Promise<Value | Blocked> {
  const facts = await cluster.facts().catch((error: unknown) => undiscovered(cluster, error));
  if (isProblem(facts)) return new Blocked(facts.at('discovery'));
  const has = ([apiVersion, kind, ...extra]: readonly Json[]): Json | Blocked => {
    if (typeof apiVersion !== 'string' || typeof kind !== 'string' || extra.length > 0) {
      throw new TypeError("cluster.has takes an apiVersion and a kind, as in cluster.has('apps/v1', 'Deployment')");
    }
    const served = unlessStale(facts.find(apiVersion, kind), apiVersion);
    return isProblem(served) ? new Blocked(served.at('discovery')) : served !== null;
  };
  const lens = Object.assign(new DataLens({ name: 'cluster' }, [], CLUSTER_SCHEMA), { methods: { has } });
  return fromJson({ version: facts.version, apiVersions: facts.apiVersions }, lens);
}
