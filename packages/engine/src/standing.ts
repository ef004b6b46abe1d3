import type { Output, Progress, RolloutPolicy, StackTemplate } from '@stackwire/api';
import { Unknown } from '@stackwire/expr/json';
import type { NamespaceLabels } from './graph/consent.ts';
import { historyOf, newestOf } from './outputs/revisions.ts';
import { progressOf } from './outputs/serve.ts';
import { stepOf } from './rollout/policy.ts';
import { newestOfTemplate, progressOfTemplate } from './rollout/templates.ts';

/** What an Output or a template gives its consumers, for a reader that may be ahead of the controller. */
export interface Standing {
  newest: string;
  /** Caught up with the spec, but not with a command. Undefined without a rollout or an undo. */
  progress: Progress | undefined;
  /** As the controller last stored it. */
  stored: Progress | undefined;
  /** The names of the revisions before the newest, latest first. */
  earlier: string[];
}

export function standingOf(object: Output | StackTemplate): Standing {
  const isOutput = object.kind === 'Output';
  const newest = isOutput ? newestOf(object) : newestOfTemplate(object);
  const { revisions = [], rollout: stored } = isOutput ? historyOf(object) : (object.status ?? {});
  return {
    newest,
    progress: isOutput ? progressOf(object) : progressOfTemplate(object),
    stored,
    earlier: revisions.map(({ name }) => name).filter((name) => name !== newest),
  };
}

/** Like `stepOf`. Undefined if it depends on labels that could not be read. */
export function stepIfKnown(policy: RolloutPolicy, labels: NamespaceLabels): number | undefined {
  const unread = labels instanceof Unknown;
  return unread && policy.steps?.[0]?.namespaceSelector ? undefined : stepOf(policy, unread ? {} : (labels ?? {}));
}
