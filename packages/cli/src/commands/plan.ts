import type { KubeObject } from '@stackwire/api/kubernetes';
import { AccountRights, ClusterGround, preview } from '@stackwire/controller';
import { isProblem } from '@stackwire/engine';
import { requireValid } from '../check/check.ts';
import { connect } from '../connect.ts';
import { Failure, NO } from '../failure.ts';
import { sortInput, warnIfNoStacks } from '../files/input.ts';
import { readManifests } from '../files/manifests.ts';
import type { ClusterOptions, FileOptions } from '../flags/shared.ts';
import { changeSet } from '../plan/change-set.ts';
import { printChangeSet } from '../plan/print.ts';
import { printData, type DataFormat } from '../print-data.ts';
import { complain } from '../terminal.ts';

export async function run(options: ClusterOptions & FileOptions & { output: 'text' | DataFormat }): Promise<number> {
  const manifests = await readManifests(options);
  const { client, namespace } = await connect(options);
  const input = sortInput(manifests, namespace);
  requireValid(input);
  if (input.objects.length === 0) warnIfNoStacks(input);
  const files = [...input.objects, ...input.stacks.values().map(({ stored }) => stored as KubeObject)];

  const cluster = new ClusterGround(client);
  await cluster.survey([namespace, ...files.flatMap(({ metadata }) => metadata.namespace || [])]);
  const previewed = await preview(cluster, files, namespace);
  const outcomes = [
    ...previewed.placed.map(({ outcome }) => outcome),
    ...previewed.forecasts.filter(({ key }) => input.stacks.has(key)).map(({ problem }) => problem),
  ];
  const outage = outcomes.filter(isProblem).find(({ reason }) => reason === 'ApiError');
  if (outage) throw new Failure(`no plan can be made: ${outage.fact}`);

  const rights = new AccountRights(cluster, previewed.state);
  const refusals = previewed.forecasts.map(async (forecast) => [forecast.key, await rights.refusal(forecast)] as const);
  const set = changeSet(previewed, cluster, new Map(await Promise.all(refusals)));
  if (options.output === 'text') printChangeSet(set);
  else printData(set, options.output);
  if (!cluster.seesAllStacks && set.files.some(({ kind }) => kind === 'StackTemplate')) {
    complain('you may not list the Stacks of every namespace, so others may use these templates too', 'warning');
  }
  return set.breaks ? NO : 0;
}
