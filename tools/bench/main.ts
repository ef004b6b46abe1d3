import { availableParallelism, cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { chainRows } from './chain-rows.ts';
import { fleetRows, largeRows } from './fleet-rows.ts';
import { Fleet } from './fleet.ts';
import { instanceRow, kindsRow } from './kind-rows.ts';
import { Report, ROWS, type Row } from './report.ts';
import { rolloutRows } from './rollout-rows.ts';
import { clutterRow, restartRow, restRow } from './settled-rows.ts';
import { Stage } from './stage.ts';

const USAGE = `Usage: ./dev bench [--only ROW,...] [--scale FRACTION]

  --only   Some of: ${ROWS.join(', ')}
  --scale  Shrinks every size but the chain's, to try things out: above 0, and at most 1`;

interface Options {
  rows: Row[];
  scale: number;
}

/** Returns whether every goal holds. */
async function bench({ rows, scale }: Options): Promise<boolean> {
  const scaled = (size: number): number => Math.ceil(size * scale);
  const report = new Report(rows);
  await report.run(['chain', 'tenants'], () =>
    onNewStage(scaled(200), (stage) => chainRows(stage, report, scaled(50))),
  );
  await report.run(['create', 'change', 'memory', 'rest', 'restart', 'clutter'], () =>
    onNewStage(scaled(200), async (stage) => {
      const fleet = await Fleet.of(stage, scaled(1000));
      await fleetRows(stage, report, fleet);
      if (report.wants('restart')) report.add('restart', await restartRow(stage, fleet));
      if (report.wants('rest')) report.add('rest', await restRow(stage, fleet, Math.max(5, scaled(60))));
      // Last, because the clutter stays.
      if (report.wants('clutter')) report.add('clutter', await clutterRow(stage, fleet, scaled(50_000), scaled(200)));
    }),
  );
  await report.run(['rollout'], () =>
    onNewStage(scaled(200), async (stage) => rolloutRows(stage, report, await Fleet.of(stage, scaled(1000)))),
  );
  await report.run(['instances'], () =>
    onNewStage(scaled(200), async (stage) => instanceRow(stage, report, await Fleet.of(stage, scaled(1000)))),
  );
  await report.run(['kinds'], () => onNewStage(1, (stage) => kindsRow(stage, report, scaled(100))));
  await report.run(['large'], () =>
    onNewStage(scaled(200), async (stage) => largeRows(stage, report, await Fleet.of(stage, scaled(10_000)))),
  );
  console.log(`\n${report.table()}\n\nThe run took ${process.uptime().toFixed(0)} s.`);
  if (scale < 1) console.log('The goals are meant for the full sizes.');
  return report.holds;
}

/** Each scenario has a cluster of its own, on which both its sides run, so that it inherits nothing from another. */
async function onNewStage(warmUpStacks: number, scenario: (stage: Stage) => Promise<void>): Promise<void> {
  const stage = await Stage.start();
  try {
    console.log(await describeMachine(stage));
    // The API server is slow at first on each kind, which must not count towards a floor.
    const fleet = await Fleet.of(stage, warmUpStacks);
    await stage.setForFloor();
    await fleet.floorOfCreate();
    await fleet.floorOfChange(1);
    await scenario(stage);
  } finally {
    await stage.stop();
  }
}

async function describeMachine({ cluster }: Stage): Promise<string> {
  const { gitVersion } = await cluster.objects.request({ verb: 'get', path: '/version' });
  const hardware = `${availableParallelism()} cores (${cpus()[0]?.model}), ${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  return `\n== ${hardware}, Node ${process.version}, Kubernetes ${gitVersion}`;
}

function parseOptions(): Options {
  const { values } = parseArgs({ options: { only: { type: 'string' }, scale: { type: 'string', default: '1' } } });
  const names = values.only?.split(',').map((name) => name.trim()) ?? [...ROWS];
  const unknown = names.find((name) => !ROWS.some((row) => row === name));
  if (unknown !== undefined) throw new Error(`there is no row "${unknown}"`);
  const scale = Number(values.scale);
  if (!(scale > 0 && scale <= 1)) throw new Error(`--scale cannot be "${values.scale}"`);
  return { rows: ROWS.filter((row) => names.includes(row)), scale };
}

let options: Options;
try {
  options = parseOptions();
} catch (error) {
  console.error(`./dev bench: ${(error as Error).message}\n\n${USAGE}`);
  process.exit(2);
}
process.exitCode = (await bench(options)) ? 0 : 1;
