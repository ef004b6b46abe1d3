import type { Progress } from '@stackwire/api';
import { nameSome } from '../manifest/text.ts';

/** Where a rollout stands, and what can be done about it. It names a consumer and its reason, never its message. */
export function describePhase({ phase, stable, target, step, failures = [] }: Progress): string {
  const failed = nameSome(failures.map(({ stack, reason }) => `${stack} (${reason})`));
  switch (phase) {
    case 'Complete':
      return `every consumer has revision ${target}`;
    case 'Progressing':
      return `revision ${target} is rolling out, at step ${step}`;
    case 'AwaitingApproval':
      return `step ${step} of revision ${target} waits for stackwire rollout approve`;
    case 'Halted':
      return `revision ${target} is halted by ${failed}; it goes on once that clears, or with a higher maxFailures or stackwire rollout promote`;
    case 'RolledBack':
      return `revision ${target} is rolled back to ${stable}${failed && ` for ${failed}`}, until a new one or stackwire rollout retry`;
  }
}
