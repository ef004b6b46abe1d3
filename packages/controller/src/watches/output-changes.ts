import type { Output } from '@stackwire/api';
import {
  catalogEntryOf,
  changedKeys,
  historyOf,
  isAbridgedOutput,
  isGuarded,
  isOutputReady,
  newestOf,
  progressOf,
  serve,
  type Importer,
  type Recording,
} from '@stackwire/engine';
import { publisherOf } from '@stackwire/engine/graph';
import { hasMoved, isTooDeep } from '@stackwire/engine/rollout';
import { sameJson } from '@stackwire/expr/json';

/** Whether two specs give importers the same. */
function sameSpec(before: Output, after: Output): boolean {
  return !isTooDeep(before.spec) && !isTooDeep(after.spec) && sameJson(before.spec, after.spec);
}

/** How an Output has changed, for those who depend on it. The list of importers wakes nobody. */
export function changesOf(
  before: Output | undefined,
  after: Output | undefined,
): { structure: boolean; readiness: boolean; spec: boolean; phase: boolean } {
  if (!before || !after) return { structure: true, readiness: true, spec: true, phase: true };
  return {
    structure: publisherOf(before) !== publisherOf(after) || !sameJson(before.spec.exportTo, after.spec.exportTo),
    readiness: isOutputReady(before) !== isOutputReady(after),
    spec:
      !sameSpec(before, after) ||
      (isGuarded(before) && !sameJson(historyOf(before).revisions[0], historyOf(after).revisions[0])),
    phase: !sameJson(phaseOf(before), phaseOf(after)),
  };
}

function phaseOf(output: Output): unknown {
  const progress = progressOf(output);
  return progress && [progress.phase, progress.target, progress.failures];
}

/** Whether an importer of an Output with a rollout or an undo gets anything else than before. */
export function isServedAnother(before: Output, after: Output, importer: Importer): boolean {
  return (
    hasMoved(serve(before, importer) ?? {}, serve(after, importer) ?? {}) ||
    !sameJson(before.spec.keys, after.spec.keys)
  );
}

/** A change of a value alone is none. */
export function isListedOtherwise(before: Output, after: Output): boolean {
  return !sameJson(catalogEntryOf(before).entry, catalogEntryOf(after).entry);
}

/** The keys whose values differ, for the log. Of a large Output, only its history tells, once it has them. */
export function changedValues(before: Output, after: Output, secret: Recording['secret']): string[] {
  if (newestOf(before) === newestOf(after)) return [];
  if (![before, after].some(isAbridgedOutput)) return changedKeys(before.spec, after.spec, secret);
  return historyOf(after).revisions.find(({ name }) => name === newestOf(after))?.changed ?? ['*'];
}
