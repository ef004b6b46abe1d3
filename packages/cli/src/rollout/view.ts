import { keyOf, ROLLOUT_COMMAND, type Progress, type RolloutStep, type Stack } from '@stackwire/api';
import { STACKS, unlessForbidden } from '@stackwire/api/kubernetes';
import { standingOf } from '@stackwire/engine';
import { publisherOf } from '@stackwire/engine/graph';
import { describePhase, isUnderWay } from '@stackwire/engine/rollout';
import type { Client } from '@stackwire/kube';
import { splitKey } from '../topology/view.ts';
import { readConsumers, type ConsumerView } from './consumers.ts';
import { readSubject, type Revisable, type Subject } from './subject.ts';

/** What `rollout status -o json` prints. */
export interface RolloutView extends Pick<Progress, 'phase' | 'stable' | 'target' | 'step' | 'updated' | 'total'> {
  message: string;
  /** False until the controller has dealt with the last edit or command. The phase is `Progressing` meanwhile. */
  observed: boolean;
  failures: NonNullable<Progress['failures']>;
  steps: StepView[];
  /** How many consumers are in no step here, since they or their namespaces may not be read. */
  unseen: number;
}

export interface StepView extends RolloutStep {
  step: number;
  state: 'Pending' | 'AwaitingApproval' | 'Progressing' | 'Soaking' | 'Halted' | 'Done';
  soakingSince?: string | undefined;
  consumers: Omit<ConsumerView, 'step'>[];
}

export async function readRollout(
  client: Client,
  subject: Subject,
  home: string,
  signal?: AbortSignal,
): Promise<RolloutView> {
  const first = await readSubject(client, subject, signal);
  const key = first.kind === 'Output' ? publisherOf(first) : undefined;
  const publisher = key && (await unlessForbidden(client.get<Stack>(STACKS, ...splitKey(key), { signal })));
  // A Stack reports after it has published, so only an Output that is read after it is sure to be as new.
  const object = publisher ? await readSubject(client, subject, signal) : first;
  const { progress } = standingOf(object);
  const consumers = progress && object.spec.rollout ? await readConsumers(client, object, progress, home) : [];
  return rolloutViewOf(object, consumers, lagOf(object, publisher || undefined));
}

export function rolloutViewOf(object: Revisable, consumers: ConsumerView[], lag: string | undefined): RolloutView {
  const { newest, progress = { phase: 'Complete', stable: newest, target: newest } } = standingOf(object);
  const { phase, stable, target, step, updated, total, failures = [] }: Progress = progress;
  const steps = object.spec.rollout ? stepsOf(object.spec.rollout.steps ?? [], progress, consumers) : [];
  const trying = phase === 'Progressing' && isInPreflight(object, progress);
  return {
    phase: lag === undefined ? phase : 'Progressing',
    message: lag ?? (trying ? `revision ${target} is being tried on every consumer` : describePhase(progress)),
    observed: lag === undefined,
    stable,
    target,
    step,
    updated,
    total,
    failures,
    steps: isInPreflight(object, progress) ? steps.map((each) => ({ ...each, state: 'Pending' })) : steps,
    unseen: object.spec.rollout ? Math.max(0, (total ?? 0) - consumers.length) : 0,
  };
}

function isInPreflight({ spec }: Revisable, progress: Progress): boolean {
  return isUnderWay(progress) && !progress.preflightPassed && spec.rollout?.preflight !== false;
}

/** What the controller has yet to deal with, if anything. */
export function lagOf(object: Revisable, publisher?: Stack): string | undefined {
  const { progress, stored } = standingOf(object);
  const command = object.metadata.annotations?.[ROLLOUT_COMMAND];
  if (publisher && publisher.status?.observedGeneration !== publisher.metadata.generation) {
    return `the controller has not seen the last edit of Stack ${keyOf(publisher)} yet`;
  }
  if (command !== undefined && command !== stored?.handledCommand) {
    return 'the controller has not seen the last command yet';
  }
  const unseen = object.kind === 'StackTemplate' && object.status?.observedGeneration !== object.metadata.generation;
  return progress && (unseen || progress.target !== stored?.target)
    ? 'the controller has not seen the last edit yet'
    : undefined;
}

function stepsOf(declared: RolloutStep[], progress: Progress, consumers: ConsumerView[]): StepView[] {
  const byStep = Map.groupBy(consumers, ({ step }) => step);
  const rest = declared.length + 1;
  const mayHaveRest = consumers.length < (progress.total ?? 0) && declared.every((step) => step.namespaceSelector);
  const hasRest = rest === 1 || byStep.has(rest) || progress.step === rest || mayHaveRest;
  return [...declared, ...(hasRest ? [{}] : [])].map((settings, index) => {
    const step = index + 1;
    const state = stateOf(step, progress);
    return {
      step,
      state,
      ...settings,
      soakingSince: state === 'Soaking' ? progress.soakingSince : undefined,
      consumers: (byStep.get(step) ?? []).map(({ stack, revision, ready }) => ({ stack, revision, ready })),
    };
  });
}

function stateOf(step: number, { phase, step: current = 1, soakingSince }: Progress): StepView['state'] {
  if (phase === 'Complete') return 'Done';
  if (phase === 'RolledBack' || step > current) return 'Pending';
  if (step < current) return 'Done';
  return soakingSince ? 'Soaking' : phase;
}
