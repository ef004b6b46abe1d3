import { LEASES } from '@stackwire/controller/kube/resource';
import { Store } from '@stackwire/controller/kube/store';
import { SYSTEM_NAMESPACE } from '../support/cluster.ts';
import type { Live } from '../support/objects.ts';
import { residentMiB } from './cost.ts';
import type { Fleet } from './fleet.ts';
import { amount, duration, ratioResult, type Report, type Result } from './report.ts';
import type { Stage } from './stage.ts';

const MOST_RATIO = 1.5;

/** A change is over in a second or two, in which one collection of the API server's garbage is a large part. */
const CHANGES = 5;

/** Leaves the fleet in the cluster, and no controller. */
export async function fleetRows(stage: Stage, report: Report, fleet: Fleet): Promise<void> {
  const { create, change, memory } = await measureFleet(stage, fleet, 250);
  report.add('create', create);
  report.add('change', change);
  report.add('memory', memory);
}

export async function largeRows(stage: Stage, report: Report, fleet: Fleet): Promise<void> {
  for (const result of Object.values(await measureFleet(stage, fleet, 700))) report.add('large', result);
}

/** The floor of a change comes last, so that it writes the very objects that the controller did, moments later. */
async function measureFleet(
  stage: Stage,
  fleet: Fleet,
  mostMiB: number,
): Promise<Record<'create' | 'change' | 'memory' | 'lease', Result>> {
  const work = workOf(fleet);
  await stage.setForFloor();
  const floorOfCreate = await fleet.floorOfCreate();
  await stage.setForController();
  const [{ create, change }, lease] = await followLease(stage, async () => ({
    create: await fleet.create(),
    change: await fleet.change(CHANGES),
  }));
  const memory = await memoryResult(stage, work.memory, mostMiB);
  await stage.controller.kill();
  return {
    create: ratioResult(work.create, create, floorOfCreate, MOST_RATIO),
    change: ratioResult(work.change, change, await fleet.floorOfChange(CHANGES), MOST_RATIO),
    memory,
    lease,
  };
}

function workOf({ size }: Fleet): Record<'create' | 'change' | 'memory', string> {
  return {
    create: `${amount(size)} new Stacks, until all are Ready`,
    change: `One Output changes under ${amount(size)} importers`,
    memory: `Resident memory after that, with ${amount(size)} Stacks`,
  };
}

async function memoryResult(stage: Stage, work: string, most: number): Promise<Result> {
  const used = await residentMiB(stage);
  return { work, measured: `${used.toFixed(0)} MiB`, goal: `at most ${most} MiB`, holds: used <= most };
}

async function followLease<T>({ cluster }: Stage, work: () => Promise<T>): Promise<[T, Result]> {
  const specs: Live[] = [];
  const listener = { onChange: (_: string, __: Live, lease: Live) => specs.push(lease?.spec), onError: console.error };
  const stop = new AbortController();
  await new Store(cluster.admin.client, { resource: LEASES, namespace: SYSTEM_NAMESPACE }, listener).start(stop.signal);
  return [await work().finally(() => stop.abort()), leaseResult(specs)];
}

/** A holder must stop writing two thirds of the Lease's duration after its last renewal, so a longer gap is a loss. */
function leaseResult(specs: Live[]): Result {
  const renewals = specs.map((spec) => Date.parse(spec.renewTime));
  const longest = Math.max(...renewals.map((time, index) => (renewals[index + 1] ?? Date.now()) - time));
  const oneTerm = new Set(specs.map((spec) => `${spec.holderIdentity} ${spec.acquireTime}`)).size === 1;
  const holds = oneTerm && longest < (specs[0].leaseDurationSeconds * 2000) / 3;
  const measured = `${holds ? 'kept' : 'lost'}; at most ${duration(longest)} between renewals`;
  return { work: 'The Lease meanwhile', measured, goal: 'never lost', holds };
}
