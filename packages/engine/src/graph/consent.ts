import { isDeepStrictEqual } from 'node:util';
import { OUTPUT_MARK, type ExportTo, type LabelSelector, type ObjectMeta, type Output } from '@stackwire/api';
import { markOf } from '@stackwire/api/kubernetes';
import { Unknown } from '@stackwire/expr/json';
import type { Setup } from '../evaluate/setup.ts';
import { matchesSelector, requirements } from '../manifest/selector.ts';

export type NamespaceLabels = Record<string, string> | Unknown | undefined;

/** Whether `exportTo` lets another namespace import. `labels` is undefined while that namespace does not exist. */
export function exportsTo(exportTo: ExportTo | undefined, namespace: string, labels: NamespaceLabels): boolean {
  const { namespaces = [], namespaceSelector } = exportTo ?? {};
  if (namespaces.includes('*') || namespaces.includes(namespace)) return true;
  return (
    namespaceSelector !== undefined &&
    labels !== undefined &&
    (labels instanceof Unknown || matchesSelector(namespaceSelector, labels))
  );
}

/**
 * The `exportTo` to write on an Output that keeps its last values. It grows no wider while the spec has a problem, or
 * params that the schema refuses could hand those values out. Nor while its secret values are of another account, or
 * whoever may run a Stack as any account could hand out those of a stronger one. Nor while its contract holds new values
 * back, or an edit that drops a key and adds a namespace would hand that key out. What such an edit takes away is
 * written all the same, since `Graph.permits` has only the Output to ask once the spec no longer declares it.
 */
export function exportOfLastValues(
  wanted: ExportTo | undefined,
  current: ExportTo | undefined,
  { setup, ofAnotherAccount, breached }: { setup: Setup; ofAnotherAccount: boolean; breached?: boolean | undefined },
): ExportTo | undefined {
  const frozen = setup.problem !== undefined || ofAnotherAccount || breached;
  return frozen ? noWiderThan(current, wanted) : wanted;
}

export function noWiderThan(current: ExportTo | undefined, wanted: ExportTo | undefined): ExportTo | undefined {
  return widens(wanted, current) ? commonTo(wanted, current) : wanted;
}

function widens(after: ExportTo | undefined, before: ExportTo | undefined): boolean {
  const { namespaces = [], namespaceSelector } = after ?? {};
  if (before?.namespaces?.includes('*')) return false;
  const newSelector =
    namespaceSelector !== undefined && !isDeepStrictEqual(namespaceSelector, before?.namespaceSelector);
  return newSelector || namespaces.some((namespace) => !before?.namespaces?.includes(namespace));
}

/** No wider than either. It leaves out a namespace that one only names and the other only selects. */
function commonTo(wanted: ExportTo | undefined, current: ExportTo | undefined): ExportTo | undefined {
  if (wanted?.namespaces?.includes('*')) return current;
  const namespaces = wanted?.namespaces?.filter((namespace) => current?.namespaces?.includes(namespace)) ?? [];
  const namespaceSelector =
    wanted?.namespaceSelector &&
    current?.namespaceSelector &&
    tightened(current.namespaceSelector, wanted.namespaceSelector);
  if (namespaces.length === 0) return namespaceSelector && { namespaceSelector };
  return { namespaces, ...(namespaceSelector && { namespaceSelector }) };
}

/** Adds only what is missing, so that the next pass has nothing to write. */
function tightened(selector: LabelSelector, by: LabelSelector): LabelSelector {
  const present = requirements(selector);
  const missing = requirements(by).filter((added) => !present.some((known) => isDeepStrictEqual(known, added)));
  if (missing.length === 0) return selector;
  return { ...selector, matchExpressions: [...(selector.matchExpressions ?? []), ...missing] };
}

/**
 * The Stack that published an Output, or undefined for one written by hand. A published Output also bears its own name,
 * so that a copy made under another name is not taken for it.
 */
export function publisherOf(output: Output): string | undefined {
  const mark = markOf(output);
  const named = output.metadata.annotations?.[OUTPUT_MARK] === output.metadata.name;
  return named && mark?.startsWith(`${output.metadata.namespace}/`) ? mark : undefined;
}

export function isPublishedBy(output: Output | undefined, stack: string): boolean {
  return output !== undefined && publisherOf(output) === stack;
}

/** The API server labels every namespace with its name, which a manifest leaves out. */
export function namespaceLabelsOf(name: string, manifest?: { metadata: ObjectMeta }): Record<string, string> {
  return { ...manifest?.metadata.labels, 'kubernetes.io/metadata.name': name };
}
