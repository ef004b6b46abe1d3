import { Blocked, fromJson, type Value } from '@stackwire/expr';
import type { Json } from '@stackwire/expr/json';
import { DataLens } from './lenses.ts';
import { isProblem, type Problem } from './outcome.ts';
import type { ClusterFacts } from './world.ts';

const CLUSTER_SCHEMA = { properties: { version: {}, apiVersions: {} } };

/** The `cluster` variable. */
export function clusterValue(facts: ClusterFacts | Problem): Value | Blocked {
  if (isProblem(facts)) return new Blocked(facts.at('discovery'));
  const has = ([apiVersion, kind, ...extra]: readonly Json[]): Json | Blocked => {
    if (typeof apiVersion !== 'string' || typeof kind !== 'string' || extra.length > 0) {
      throw new TypeError("cluster.has takes an apiVersion and a kind, as in cluster.has('apps/v1', 'Deployment')");
    }
    const served = facts.has(apiVersion, kind);
    return isProblem(served) ? new Blocked(served.at('discovery')) : served;
  };
  const lens = Object.assign(new DataLens({ name: 'cluster' }, [], CLUSTER_SCHEMA), { methods: { has } });
  return fromJson({ version: facts.version, apiVersions: facts.apiVersions() }, lens);
}
