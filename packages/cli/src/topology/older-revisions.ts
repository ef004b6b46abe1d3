import type { Progress, Stack } from '@stackwire/api';
import { progressOf, standingOf } from '@stackwire/engine';
import { describePhase } from '@stackwire/engine/rollout';
import type { Topology } from './topology.ts';
import type { StackView } from './view.ts';

const STOPS = { AwaitingApproval: 'stopped for approval', Halted: 'was halted', RolledBack: 'was rolled back' };

/** One for each template or Output of which the Stack has not got the newest revision. Its own status says less than they do. */
export function olderRevisionNotices({ spec, status }: Stack, topology: Topology): StackView['notices'] {
  const template = spec.templateRef && topology.visible.template(spec.templateRef.name);
  const running = status?.template?.name === spec.templateRef?.name ? status?.template : undefined;
  const held = [
    {
      what: `StackTemplate ${spec.templateRef?.name}`,
      revision: running?.revision,
      heldBack: running?.heldBack,
      progress: template && standingOf(template).progress,
    },
    ...(status?.imports ?? []).map(({ output: key = '', revision, heldBack, remote }) => {
      const output = remote ? undefined : topology.outputs.get(key);
      return { what: `Output ${key}`, revision, heldBack, progress: output && progressOf(output) };
    }),
  ];
  return held.flatMap(({ what, revision, heldBack, progress }) => {
    if (revision === undefined || revision === progress?.target) return [];
    const why = progress ? whyBehind(progress) : heldBack && `the rollout of a newer one ${STOPS[heldBack]}`;
    return why ? [{ type: 'OlderRevision', message: `it has revision ${revision} of ${what}, since ${why}` }] : [];
  });
}

function whyBehind(progress: Progress): string {
  return progress.phase === 'Complete' ? `it has yet to run with ${progress.target}` : describePhase(progress);
}
