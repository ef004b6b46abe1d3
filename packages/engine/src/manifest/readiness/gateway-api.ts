import { objectAt, objectsAt, type KubeObject } from '@stackwire/api/kubernetes';
import type { JsonObject } from '@stackwire/expr/json';
import { describeCondition, lags, type Rule, type Unready } from './conditions.ts';

const ROUTE_CONDITIONS = new Set<unknown>(['Accepted', 'Programmed', 'ResolvedRefs']);

/** The deciding conditions of each report on the current generation. A controller that has gone leaves old reports. */
function currentReports(object: KubeObject, reports: JsonObject[]): JsonObject[][] {
  return reports
    .map((report) => objectsAt(report, 'conditions').filter(({ type }) => ROUTE_CONDITIONS.has(type)))
    .filter((conditions) => !conditions.some((condition) => lags(object, condition)));
}

/** Controllers differ in whether they repeat a reference's defaults, its listener and its port. */
function isSameParent(route: KubeObject, wanted: JsonObject, reported: JsonObject): boolean {
  const defaults: JsonObject = { name: '', kind: 'Gateway', namespace: route.metadata.namespace ?? '' };
  return ['name', 'kind', 'namespace', 'sectionName', 'port'].every((key) => {
    const [a, b] = [wanted[key] ?? defaults[key], reported[key] ?? defaults[key]];
    return a === undefined || b === undefined || a === b;
  });
}

function byParent(route: KubeObject, parent: JsonObject, index: number): Unready | undefined {
  const reports = objectsAt(route, 'status', 'parents').filter((report) =>
    isSameParent(route, parent, objectAt(report, 'parentRef')),
  );
  const conditions = currentReports(route, reports).flat();
  const unmet = conditions.find(({ status }) => status !== 'True');
  // A parent's name may have been made from a secret, so the message gives its place.
  const place = `spec.parentRefs[${index}]`;
  if (unmet) return { why: `${describeCondition(unmet)} for ${place}` };
  return conditions.some(({ type }) => type === 'Accepted') ? undefined : { why: `is not accepted by ${place} yet` };
}

export const route: Rule = (object) =>
  objectsAt(object, 'spec', 'parentRefs')
    .values()
    .map((parent, index) => byParent(object, parent, index))
    .find((unready) => unready !== undefined);

/** A policy that no Gateway uses gets no report. */
export const policy: Rule = (object) => {
  const conditions = currentReports(object, objectsAt(object, 'status', 'ancestors')).flat();
  const unmet = conditions.find(({ status }) => status !== 'True');
  return unmet && { why: describeCondition(unmet) };
};
