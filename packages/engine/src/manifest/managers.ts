import { FIELD_MANAGER, STACK_MARK } from '@stackwire/api';
import { dig, textAt, type KubeObject } from '@stackwire/api/kubernetes';
import type { JsonObject } from '@stackwire/expr/json';
import {
  entriesOf,
  fieldsOf,
  fieldsOwnedBy,
  isApplyBy,
  leavesOf,
  setOf,
  setsField,
  stepsOf,
  type Field,
} from './managed-fields.ts';

// Each function that gives `managedFields` gives undefined if they stay as they are.

const MARK = ['f:metadata', 'f:annotations', `f:${STACK_MARK}`];
const INSTALLERS = new Set(['helm', 'helm-controller', 'kustomize-controller', 'before-first-apply']);

const managerOf = (entry: JsonObject): string => textAt(entry, 'manager') ?? '';
const isOurMergePatch = (entry: JsonObject, manager = FIELD_MANAGER): boolean =>
  managerOf(entry) === manager && entry['operation'] === 'Update' && !entry['subresource'];
/** Neither Stackwire, whose patches share fields on purpose, nor a writer of status or scale. */
const isForeign = (entry: JsonObject): boolean => !/^stackwire($|[/-])/.test(managerOf(entry)) && !entry['subresource'];

export function foreignManagers(object: KubeObject): string[] {
  return [...new Set(entriesOf(object).filter(isForeign).map(managerOf))].sort();
}

/** Someone else made this object, mark and all, as a restore does. */
export function isRestored(object: KubeObject): boolean {
  return entriesOf(object).some(isForeign) && !entriesOf(object).some((entry) => isApplyBy(entry, FIELD_MANAGER));
}

/** The `managedFields` in which all that we applied is ours alone. */
export function asSoleOwner(object: KubeObject): JsonObject[] | undefined {
  const ours = fieldsOwnedBy(object, FIELD_MANAGER);
  return withdraw(object, isForeign, (field) => dig(ours, ...stepsOf(field)) !== undefined);
}

/** The `managedFields` in which the tool that installed or restored the object does not keep what the manifest drops. */
export function asSoleOwnerOfDropped(
  object: KubeObject,
  manifest: KubeObject,
  adopted: boolean,
): JsonObject[] | undefined {
  const ours = fieldsOwnedBy(object, FIELD_MANAGER);
  const isFormerOwner = (entry: JsonObject): boolean =>
    isOurMergePatch(entry) ||
    (isForeign(entry) &&
      (dig(fieldsOf(entry), ...MARK) !== undefined || (adopted && INSTALLERS.has(managerOf(entry)))));
  return withdraw(
    object,
    isFormerOwner,
    (field) => dig(ours, ...stepsOf(field)) !== undefined && !setsField(manifest, field),
  );
}

/** The `managedFields` without what a merge patch of ours came to own, which no later apply could remove. */
export function withoutMergePatch(object: KubeObject, manager: string): JsonObject[] | undefined {
  // The controller also writes the finalizer and the status of Stackwire's own kinds under this name.
  return withdraw(
    object,
    (entry) => isOurMergePatch(entry, manager),
    (field) => !/^\["f:(metadata|status)"/.test(field),
  );
}

function withdraw(
  object: KubeObject,
  from: (entry: JsonObject) => boolean,
  isTaken: (field: Field) => boolean,
): JsonObject[] | undefined {
  const entries = entriesOf(object);
  const revised = entries.flatMap((entry) => {
    const fields = from(entry) ? leavesOf(fieldsOf(entry)) : [];
    const rest = setOf(fields.filter((field) => !isTaken(field)));
    // A map stays with a manager that still has keys in it, or it would go with ours. A list item does not.
    const kept = fields.filter((field) => {
      const steps = stepsOf(field);
      return dig(rest, ...steps) !== undefined && (steps.at(-1)?.startsWith('f:') || !isTaken(field));
    });
    if (kept.length === fields.length) return [entry];
    return kept.length === 0 ? [] : [{ ...entry, fieldsV1: setOf(kept) }];
  });
  return revised.length === entries.length && revised.every((entry, at) => entry === entries[at]) ? undefined : revised;
}

/** The entries that name another version than the one that the object was read in. */
export function entriesInOtherVersions(object: KubeObject): JsonObject[] {
  return entriesOf(object).filter(({ apiVersion }) => apiVersion !== object.apiVersion);
}

/** The `managedFields` in which every entry names the version that the object was read in. */
export function inCurrentVersion(object: KubeObject): JsonObject[] | undefined {
  if (entriesInOtherVersions(object).length === 0) return undefined;
  const moved = entriesOf(object).map((entry) => ({ ...entry, apiVersion: object.apiVersion }));
  // A manager that updated in two versions has two entries, and the API server would keep only one of them.
  const alike = Map.groupBy(moved, (entry: JsonObject) =>
    JSON.stringify([entry['manager'], entry['operation'], entry['subresource']]),
  );
  return [...alike.values()].map((same) => ({
    ...same[0],
    fieldsV1: setOf(same.flatMap((entry) => leavesOf(fieldsOf(entry)))),
  }));
}
