import type { Stack } from '@stackwire/api';
import { progressOf, standingOf } from '@stackwire/engine';
import { describePhase } from '@stackwire/engine/rollout';
import type { Topology } from './topology.ts';
import type { StackView } from './view.ts';

/** One for each template or Output of which the Stack has not got the newest revision, as far as those are visible. */
export function olderRevisionNotices({ spec, status }: Stack, topology: Topology): StackView['notices'] {
  const template = spec.templateRef && topology.visible.template(spec.templateRef.name);
  const running = status?.template?.name === spec.templateRef?.name ? status?.template?.revision : undefined;
  const held = [
    {
      what: `StackTemplate ${spec.templateRef?.name}`,
      revision: running,
      progress: template && standingOf(template).progress,
    },
    ...(status?.imports ?? []).map(({ output: key = '', revision, remote }) => {
      const output = remote ? undefined : topology.outputs.get(key);
      return { what: `Output ${key}`, revision, progress: output && progressOf(output) };
    }),
  ];
  return held.flatMap(({ what, revision, progress }) => {
    if (!progress || revision === undefined || revision === progress.target) return [];
    const why = progress.phase === 'Complete' ? `it has yet to run with ${progress.target}` : describePhase(progress);
    return [{ type: 'OlderRevision', message: `it has revision ${revision} of ${what}, since ${why}` }];
  });
}
