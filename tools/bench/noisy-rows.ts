import { setTimeout as sleep } from 'node:timers/promises';
import { STACKS } from '@stackwire/api/kubernetes';
import { conditionOf, type Live } from '../cluster/objects.ts';
import { timeArrivals } from './arrivals.ts';
import { inParallel } from './bare-client.ts';
import { Chain } from './chain.ts';
import { freshValue, stackOf } from './manifests.ts';
import { duration, type Report } from './report.ts';
import type { Stage } from './stage.ts';

const CHANGES = 20;
const BETWEEN_CHANGES_MS = 200;
const GOAL_MS = 1000;

const INPUT = { name: 'input', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'input' } };
const LISTS = { resources: [{ name: 'all', list: { apiVersion: 'v1', kind: 'ConfigMap' } }] };
const RUNAWAYS = {
  resources: [
    INPUT,
    ...Array.from({ length: 9 }, (_, index) => ({
      name: `runaway${index}`,
      value:
        '${[input.data.value].map(v, lists.range(1000).map(a, lists.range(1000).filter(b, a + b == size(v)).size()))}',
    })),
  ],
};

/** The slowest change of a quiet tenant, while another's Stacks are costly in ways that their last pass did not show. */
export async function noisyRows(stage: Stage, report: Report): Promise<void> {
  const chain = new Chain(stage, (await stage.tenant('quiet')).name, 1);
  const noisy = await stage.tenant('noisy');
  const changeInput = (): Promise<unknown> => noisy.configMap('input', { value: freshValue() });
  const create = (count: number, spec: object): Promise<unknown> =>
    inParallel(count, (index) =>
      stage.user.create(STACKS, stackOf({ namespace: noisy.name, name: `noisy-${index}` }, spec)),
    );

  /** `prepare` runs before the clock, and `disturb` beside the changes. */
  const row = async (work: string, prepare: () => Promise<unknown>, disturb: () => Promise<unknown>): Promise<void> => {
    await stage.setForController();
    await chain.create();
    await prepare();
    const [slowest] = await Promise.all([slowestChange(chain), disturb()]);
    report.add('tenants', {
      work: `The slowest of ${CHANGES} changes, while ${work}`,
      measured: duration(slowest),
      goal: `under ${duration(GOAL_MS)}`,
      holds: slowest < GOAL_MS,
    });
  };

  const hasArrived = (stack: Live): boolean => conditionOf(stack, 'Ready')?.reason === 'WaitingForObject';
  const waiting = { resource: STACKS, namespace: noisy.name, count: 20, hasArrived };
  await row(
    '20 Stacks turn costly at once',
    () => timeArrivals(stage.cluster, waiting, () => create(20, RUNAWAYS)),
    changeInput,
  );
  await row('200 Stacks of nine runaway expressions are created', changeInput, () => create(200, RUNAWAYS));
  const fill = (): Promise<unknown> =>
    inParallel(10, (index) => noisy.configMap(`large-${index}`, { value: 'x'.repeat(1_000_000) }));
  await row('40 Stacks list 10 MB', fill, () => create(40, LISTS));
}

async function slowestChange(chain: Chain): Promise<number> {
  let slowest = 0;
  for (let change = 0; change < CHANGES; change++) {
    await sleep(BETWEEN_CHANGES_MS);
    slowest = Math.max(slowest, await chain.change());
  }
  return slowest;
}
