import type { Stack } from '@stackwire/api';
import { isTerminating } from '@stackwire/api/kubernetes';
import { evaluate, isProblem, Problem, problemOf, rootCause, withCurrentPolicy, type Setup } from '@stackwire/engine';
import { LiveReader } from '../worlds/live.ts';
import { REMOTE_POLL_MS } from '../worlds/remotes.ts';
import { Ledger } from './ledger.ts';
import { liveWorld } from './members/writer.ts';
import { publish, updateExports } from './outputs/publish.ts';
import type { Pass, Services, StackState } from './pass.ts';
import { prune } from './removal/prune.ts';
import { tearDown } from './removal/teardown.ts';
import { report } from './status/report.ts';

/** When a Stack should run again, though nothing rings it. */
export interface Next {
  /** `soon` after an API error, `slowly` after a refusal. */
  retry?: 'soon' | 'slowly' | undefined;
  wakeInMs?: number | undefined;
  /** What its expressions cost. */
  cost?: number;
}

/** One pass over one Stack. It takes its imports before it first yields, so at the instant that it was started. */
export async function reconcile(
  stack: Stack,
  setup: Setup,
  state: StackState,
  services: Services,
): Promise<Next & { wrote: boolean }> {
  const ledger = new Ledger(stack, services.cluster.client, services.stacks);
  const reader = new LiveReader(services, stack, state.memory);
  const pass: Pass = { services, stack, setup, state, cause: state.cause, reader, ledger, wrote: false };
  reviseInventory(pass);
  const step = isTerminating(stack) ? finish : stack.spec.suspend ? standStill : advance;
  if (step !== finish) void ledger.setFinalizer(true);
  return { ...(await step(pass)), wrote: pass.wrote };
}

/** What the inventory must learn even when no member can run. */
function reviseInventory({ stack, setup, state, ledger }: Pass): void {
  for (const claim of state.neverCreated) {
    const entry = ledger.find(claim);
    if (entry === undefined) state.neverCreated.delete(claim);
    else ledger.forget(entry);
  }
  for (const entry of ledger.entries()) ledger.put(withCurrentPolicy(entry, stack, setup));
}

async function advance(pass: Pass): Promise<Next> {
  const evaluated = await evaluate(pass.setup, liveWorld(pass), holdOn(pass));
  const evaluation = { ...evaluated, outputs: await publish(pass, evaluated) };
  const pruning = await prune(pass, evaluation);
  const { subjects: throttled, wakeInMs } = pass.state.throttle.report();
  const { cost, imports, resources, checks, outputs } = evaluation;
  if (pruning.againInMs !== undefined) {
    return { retry: retryFor([await pass.ledger.save()]), wakeInMs: pruning.againInMs, cost };
  }

  const problem = rootCause([problemOf(evaluation), pruning.problem]);
  const unsaved = await report(pass, { problem, evaluation, held: pruning.held, throttled });
  const outcomes = [...imports, ...resources, ...checks, ...outputs].map(({ outcome }) => outcome);
  const polling = pass.reader.needsPolling ? REMOTE_POLL_MS : Infinity;
  return {
    retry: retryFor([unsaved, pruning.problem, ...outcomes]),
    wakeInMs: Math.min(wakeInMs ?? Infinity, polling),
    cost,
  };
}

async function standStill(pass: Pass): Promise<Next> {
  const refusals = await updateExports(pass);
  const unsaved = await report(pass, { problem: pass.setup.problem, suspended: true, throttled: [] });
  return { retry: retryFor([unsaved, ...refusals]), wakeInMs: pass.state.throttle.report().wakeInMs };
}

async function finish(pass: Pass): Promise<Next> {
  const { problem, wakeInMs } = await tearDown(pass);
  if (problem === undefined) return {};
  return { retry: retryFor([problem, await report(pass, { problem, throttled: [] })]), wakeInMs };
}

/** What keeps a Stack with a sound spec from running at all. */
function holdOn({ services, setup, reader }: Pass): Problem | undefined {
  if (!reader.runsAsController) return services.graph.cycle(setup.key);
  return new Problem('InvalidSpec', "serviceAccountName: no Stack may run as the controller's own account");
}

function retryFor(outcomes: unknown[]): Next['retry'] {
  const retried = outcomes.filter(isProblem).filter(({ retry }) => retry);
  if (retried.length === 0) return undefined;
  return retried.some(({ reason }) => reason === 'ApiError') ? 'soon' : 'slowly';
}
