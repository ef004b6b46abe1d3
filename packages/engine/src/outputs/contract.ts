import { formatPath, type JsonObject } from '@stackwire/expr/json';
import { keyUsageOf } from '../analyze/keys.ts';
import { compileContract, markersOf, promisedKeys } from '../compile/contract.ts';
import type { ImportResult } from '../evaluate/imports.ts';
import { isProblem, Problem } from '../evaluate/outcome.ts';
import type { Setup } from '../evaluate/setup.ts';
import type { Graph } from '../graph/graph.ts';
import { clip, nameSome } from '../manifest/text.ts';

/** New values for an Output, and the contract that comes with them. */
export interface Proposal {
  /** Plain and secret, as an importer sees them. */
  values: JsonObject;
  keys: JsonObject | undefined;
}

/** Why importers may not get these values. `promised` are the keys that they could count on until now. */
export function breachOf(
  output: string,
  { values, keys }: Proposal,
  promised: readonly string[],
  graph: Pick<Graph, 'keyUsers'>,
): Problem | undefined {
  const contract = keys && compileContract(keys);
  const [fault] = contract?.faults ?? [];
  if (fault !== undefined) return new Problem('InvalidOutput', `${formatPath(fault.path)}: ${fault.message}`);
  const still = new Set(promisedKeys(keys));
  const uses = promised
    .filter((key) => !still.has(key) && !markersOf(keys, key).removed)
    .flatMap((key) => {
      const users = graph.keyUsers(output, key);
      return users.length === 0 ? [] : [`the key ${JSON.stringify(key)} is still used by ${nameSome(users)}`];
    });
  if (uses.length > 0) {
    return new Problem('KeyInUse', uses.join('; '), {
      advice: 'keep it in keys until they let go, or mark it with removed: true',
    });
  }
  const broken = contract?.check(values);
  return broken === undefined
    ? undefined
    : new Problem('InvalidOutput', broken, { advice: 'importers keep the last good values' });
}

export const isBreach = (outcome: unknown): boolean =>
  isProblem(outcome) && (outcome.reason === 'InvalidOutput' || outcome.reason === 'KeyInUse');

/** What an importer is to be told of the deprecated keys that it selects. */
export function deprecations({ program }: Setup, imports: readonly ImportResult[]): string[] {
  return imports.flatMap(({ name, keys }) => {
    const selected = keys && program ? [...keyUsageOf(program, [name]).selected].sort() : [];
    return selected.flatMap((key) => {
      const { deprecated } = markersOf(keys, key);
      return deprecated === undefined ? [] : [`${formatPath([name, key])} is deprecated: ${clip(deprecated, 200)}`];
    });
  });
}
