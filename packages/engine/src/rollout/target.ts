import type { Progress, RolloutPolicy } from '@stackwire/api';
import { givenIn, pack } from './assignments.ts';
import { parseCommand, type Command } from './command.ts';

/** An Output or a template, as far as a rollout is concerned. */
export interface Revised {
  policy: RolloutPolicy | undefined;
  progress: Progress | undefined;
  /** The revision of the spec, and the newest one that is on record. They differ until the controller has seen an edit. */
  newest: string;
  recorded: string | undefined;
}

/** Everyone has the newest revision. Without a policy there is then nothing to keep. */
export function completed({ policy, progress, newest }: Omit<Revised, 'recorded'>): Progress | undefined {
  if (policy === undefined) return undefined;
  const { total, step = 1, handledCommand } = progress ?? {};
  return { phase: 'Complete', stable: newest, target: newest, step, updated: total, total, handledCommand };
}

/** The progress once it has caught up with an edit. It gives no consumer anything that was not decided by that edit. */
export function retarget(revised: Revised): Progress | undefined {
  const { policy, progress, newest, recorded } = revised;
  // An undo needs no policy, and then has no step.
  if (policy === undefined) return progress?.target === newest && progress.step === undefined ? progress : undefined;
  if (progress?.target === newest) return progress.step ? progress : { ...progress, step: 1 };
  const stable = progress?.stable ?? recorded ?? newest;
  return stable === newest ? completed(revised) : restarted(progress, stable, newest);
}

/** Consumers keep what they have until their turn. */
function restarted(progress: Progress | undefined, stable: string, target: string): Progress {
  const { total, handledCommand } = progress ?? {};
  const kept = [...(progress ? givenIn(progress) : [])].map(
    ([id, given]) => [id, { ...given, since: undefined }] as const,
  );
  return {
    phase: 'Progressing',
    stable,
    target,
    step: 1,
    updated: 0,
    total,
    assignments: pack(new Map(kept)),
    handledCommand,
  };
}

/** Everyone has `stable`, and stays there until a new revision or a retry. */
export function rolledBack(progress: Progress | undefined, stable: string, target: string): Progress {
  const { step, total, failures, handledCommand } = progress ?? {};
  return { phase: 'RolledBack', stable, target, step, updated: 0, total, failures, handledCommand };
}

export interface Followed {
  progress: Progress | undefined;
  /** The annotation has nothing more to say, and is to be removed. */
  spent: boolean;
  /** `progress` is the first to reflect the command, which would be lost if it were removed before that is stored. */
  obeyed?: boolean;
}

/**
 * Catches up with an edit, and carries out the command in the annotation, once. `restorable` tells whether a revision
 * can still be given to anyone.
 */
export function follow(
  revised: Revised,
  annotation: string | undefined,
  restorable: (revision: string) => boolean,
): Followed {
  const progress = retarget(revised);
  if (annotation === undefined) return { progress, spent: false };
  const command = parseCommand(annotation);
  if (command?.revision !== revised.newest) return { progress, spent: true };
  if (annotation === revised.progress?.handledCommand) return { progress, spent: progress === undefined };
  const after = carriedOut(command, { ...revised, progress }, restorable);
  return { progress: after && { ...after, handledCommand: annotation }, spent: after === undefined, obeyed: true };
}

function carriedOut(
  { action, step, to }: Partial<Command>,
  revised: Revised,
  restorable: (revision: string) => boolean,
): Progress | undefined {
  const { policy, progress, newest } = revised;
  if (action === 'promote' || (action === 'undo' && to === newest)) return completed(revised);
  if (action === 'undo' && typeof to === 'string' && restorable(to)) return rolledBack(progress, to, newest);
  if (action === 'retry' && progress !== undefined && progress.phase !== 'Complete') {
    return policy && restarted(progress, progress.stable, newest);
  }
  const waiting = progress?.phase === 'AwaitingApproval' && progress.step === step;
  return action === 'approve' && waiting ? { ...progress, phase: 'Progressing', approvedStep: step } : progress;
}
