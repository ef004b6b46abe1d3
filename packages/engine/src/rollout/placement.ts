import type { HeldBack, Progress } from '@stackwire/api';

// A consumer's status says that it is held back only while the rollout waits for a person. So a rollout that runs by
// itself costs no write until the consumer's turn, and a tenant that halts it again and again costs the others one.

/** Where one consumer stands in a rollout. */
export interface Placement {
  /** Set if there is a rollout or an undo, and always for a template. */
  revision?: string;
  /** The phase of the rollout, unless that revision is the newest. */
  behind?: Progress['phase'] | undefined;
}

export function placed({ target, phase }: Progress, revision: string): Placement & { revision: string } {
  return { revision, behind: revision === target ? undefined : phase };
}

/** What the consumer's status says of that. */
export function heldBack({ behind }: Placement): HeldBack | undefined {
  return behind === 'Progressing' || behind === 'Complete' ? undefined : behind;
}

/** Whether the consumer has to run again. */
export function hasMoved(before: Placement, after: Placement): boolean {
  return before.revision !== after.revision || (before.behind !== after.behind && after.behind !== 'Progressing');
}
