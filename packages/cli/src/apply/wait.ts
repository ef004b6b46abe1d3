import { keyOf, type Stack, type StackTemplate } from '@stackwire/api';
import { ApiError, STACKS } from '@stackwire/api/kubernetes';
import { canonicalJson } from '@stackwire/expr/json';
import { currentVersion, pause, watch, type Client } from '@stackwire/kube';
import { Failure, NO } from '../failure.ts';
import { describe } from '../topology/describe.ts';
import { Topology } from '../topology/topology.ts';
import { isSuspended, type StackView } from '../topology/view.ts';
import type { Progress } from './progress.ts';

/** For a user who may not watch. For others the watch cuts it short. */
const POLL_MS = 2000;

export interface Verdict {
  ending: 'ready' | 'failed' | 'suspended' | 'late';
  /** The Stack as it was last seen. */
  view: StackView;
}

export interface Wait {
  client: Client;
  /** As the API server stored it. */
  applied: Stack;
  template: StackTemplate | undefined;
  progress: Progress;
  timeoutMs: number;
}

/** Waits for the controller's verdict on the spec that was applied, through any outage of the API server. */
export async function waitForVerdict({ client, applied, template, progress, timeoutMs }: Wait): Promise<Verdict> {
  const { namespace, name } = applied.metadata;
  const finished = new AbortController();
  const timer = setTimeout(() => finished.abort(), timeoutMs);
  const { signal } = finished;
  let changed = new AbortController();
  const selection = { resource: STACKS, namespace, fieldSelector: `metadata.name=${name}`, metadataOnly: true };
  const notify = (): void => changed.abort();
  void watch(
    client,
    selection,
    { sync: () => currentVersion(client, selection), onChange: notify, onConnect: notify, onError: () => undefined },
    signal,
  );
  try {
    for (let view = viewOf(applied, template); ;) {
      progress.show(view);
      const ending = endingOf(view) ?? (signal.aborted ? 'late' : undefined);
      if (ending !== undefined) return { ending, view };
      await pause(POLL_MS, AbortSignal.any([signal, changed.signal]));
      changed = new AbortController();
      const stack = await client.get<Stack>(STACKS, namespace, name, { signal }).catch(unlessPassing);
      if (stack !== undefined) view = viewOf(stillOurs(stack, applied), template);
    }
  } finally {
    clearTimeout(timer);
    finished.abort();
  }
}

function unlessPassing(error: unknown): undefined {
  if (error instanceof ApiError && (error.code === 0 || error.code === 429 || error.code >= 500)) return undefined;
  throw error;
}

function stillOurs(stack: Stack | null, applied: Stack): Stack {
  if (stack === null || stack.metadata.uid !== applied.metadata.uid || stack.metadata.deletionTimestamp) {
    throw new Failure(`Stack ${keyOf(applied)} was deleted meanwhile`, NO);
  }
  const gist = ({ spec }: Stack): string =>
    canonicalJson([spec.templateRef ?? null, spec.params ?? {}, spec.serviceAccountName]);
  if (gist(stack) !== gist(applied)) throw new Failure(`someone else changed Stack ${keyOf(applied)} meanwhile`, NO);
  return stack;
}

function viewOf(stack: Stack, template: StackTemplate | undefined): StackView {
  const visible = {
    stacks: [stack],
    outputs: [],
    template: () => template,
    namespaceLabels: () => undefined,
    covers: () => false,
  };
  return describe(stack, new Topology(visible));
}

function endingOf(view: StackView): Verdict['ending'] | undefined {
  if (view.state === 'Unknown') return undefined;
  if (isSuspended(view)) return 'suspended';
  return view.state === 'Ready' ? 'ready' : view.state === 'Failed' ? 'failed' : undefined;
}
