import type { Condition } from '@stackwire/api';
import type { Problem } from '../evaluate/outcome.ts';
import { clip } from '../manifest/text.ts';

export type Finding = Pick<Condition, 'type' | 'status' | 'reason' | 'message'>;

export function readyFinding(problem: Problem | undefined, message = ''): Finding {
  if (problem === undefined) return { type: 'Ready', status: 'True', reason: 'Resolved', message };
  return { type: 'Ready', status: 'False', reason: problem.reason, message: clip(problem.message) };
}

/** A condition keeps its `lastTransitionTime` until its status changes. */
export function stamp(finding: Finding, previous: readonly Partial<Condition>[] = []): Condition {
  const before = previous.find(({ type, status }) => type === finding.type && status === finding.status);
  return { ...finding, lastTransitionTime: before?.lastTransitionTime ?? timestamp() };
}

export function timestamp(): string {
  return new Date().toISOString().replace(/\.\d+Z$/, 'Z');
}
