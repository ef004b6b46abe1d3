import { LEASES } from '@stackwire/api/kubernetes';
import { Store } from '@stackwire/kube';
import { SYSTEM_NAMESPACE } from '../cluster/cluster.ts';
import type { Live } from '../cluster/objects.ts';
import { residentMiB } from './cost.ts';
import type { Fleet } from './fleet.ts';
import { amount, duration, ratioResult, type Pair, type Report, type Result } from './report.ts';
import { repeat, ROUNDS } from './samples.ts';
import type { Stage } from './stage.ts';

const MOST_RATIO = 1.5;
/** One takes a second or so, of which a collection of garbage in any of the processes is a large part. */
const CHANGES = 5;

interface Round {
  create: Pair;
  change: Pair;
  mib: number;
  lease: Result;
}

/** Leaves the fleet in the cluster, and no controller. */
export async function fleetRows(stage: Stage, report: Report, fleet: Fleet): Promise<void> {
  const rounds = await repeat(report.wants('create', 'change') ? ROUNDS : 1, () => roundOf(stage, fleet));
  const { create, change, memory } = resultsOf(rounds, fleet, 250);
  report.add('create', create);
  report.add('change', change);
  report.add('memory', memory);
}

/** One round, whose sides last long enough to even out the machine's changes of speed. */
export async function largeRows(stage: Stage, report: Report, fleet: Fleet): Promise<void> {
  const round = await roundOf(stage, fleet);
  for (const result of Object.values(resultsOf([round], fleet, 700))) report.add('large', result);
  report.add('large', round.lease);
}

/** The floor of a change comes last, so that it writes the very objects that the controller did, moments later. */
async function roundOf(stage: Stage, fleet: Fleet): Promise<Round> {
  await stage.setForFloor();
  const floorOfCreate = await fleet.floorOfCreate();
  await stage.setForController();
  const stop = new AbortController();
  try {
    const leases = await followLease(stage, stop.signal);
    const [create, change] = [await fleet.create(), await fleet.change(CHANGES)];
    const [mib, lease] = [await residentMiB(stage), leaseResult(leases)];
    await stage.controller.kill();
    const floorOfChange = await fleet.floorOfChange(CHANGES);
    return {
      create: { side: create, floor: floorOfCreate },
      change: { side: change, floor: floorOfChange },
      mib,
      lease,
    };
  } finally {
    stop.abort();
  }
}

function resultsOf(rounds: Round[], { size }: Fleet, mostMiB: number): Record<'create' | 'change' | 'memory', Result> {
  const [creates, changes] = [rounds.map(({ create }) => create), rounds.map(({ change }) => change)];
  const mib = Math.max(...rounds.map((round) => round.mib));
  return {
    create: ratioResult(`${amount(size)} new Stacks, until all are Ready`, creates, MOST_RATIO),
    change: ratioResult(`One Output changes under ${amount(size)} importers`, changes, MOST_RATIO),
    memory: {
      work: `Resident memory after that, with ${amount(size)} Stacks`,
      measured: `${mib.toFixed(0)} MiB`,
      goal: `at most ${mostMiB} MiB`,
      holds: mib <= mostMiB,
    },
  };
}

/** Gives a list that gains the Lease's spec at each of its changes. */
async function followLease({ cluster }: Stage, signal: AbortSignal): Promise<Live[]> {
  const specs: Live[] = [];
  const listener = { onChange: (_: string, __: Live, lease: Live) => specs.push(lease?.spec), onError: console.error };
  await new Store(cluster.admin.client, { resource: LEASES, namespace: SYSTEM_NAMESPACE }, listener).start(signal);
  return specs;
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
