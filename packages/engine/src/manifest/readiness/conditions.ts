import {
  childSchema,
  conditionOf,
  holds,
  isDefaulted,
  objectAt,
  objectsAt,
  textAt,
  type KubeObject,
  type Schema,
} from '@stackwire/api/kubernetes';
import type { JsonObject } from '@stackwire/expr/json';

/** Why an object is not ready, worded to follow its name. `failed` says that waiting will not help. */
export interface Unready {
  why: string;
  failed?: boolean;
}

/** Undefined means ready. */
export type Rule = (object: KubeObject, schema: Schema) => Unready | undefined;

/** Whether a status, or one of its conditions, says that it is about an earlier generation. */
export function lags(object: KubeObject, report: JsonObject | undefined): boolean {
  const observed = report?.['observedGeneration'];
  const known = typeof observed === 'number' || (typeof observed === 'string' && /^-?\d+$/.test(observed));
  return known && Number(observed) < (object.metadata.generation ?? -Infinity);
}

export function outOfDate(object: KubeObject, ...conditions: (JsonObject | undefined)[]): Unready | undefined {
  const lagging = [objectAt(object, 'status'), ...conditions].some((report) => lags(object, report));
  return lagging ? { why: `has not reported on generation ${object.metadata.generation} yet` } : undefined;
}

/** Gives the reason, never the message: another controller's message may quote anything. */
export function describeCondition(condition: JsonObject | undefined): string {
  const [type, status, reason] = ['type', 'status', 'reason'].map((key) => textAt(condition, key)?.slice(0, 80));
  return `has ${type}=${status ?? 'Unknown'}${reason ? ` (${reason})` : ''}`;
}

export const quote = (object: KubeObject, type: string): string => describeCondition(conditionOf(object, type));

/** The rule for any kind. `alsoRequired` names further conditions that decide, and must be present. */
export function byConditions(object: KubeObject, schema: Schema, alsoRequired: string[] = []): Unready | undefined {
  const statusSchema = childSchema(schema, 'status');
  const conditionsSchema = childSchema(statusSchema, 'conditions');
  const initial = statusSchema?.default ?? {};
  if (schema.crd && conditionsSchema && isDefaulted(objectAt(object, 'status'), statusSchema, initial)) {
    return { why: 'has no status yet: check that its controller is running' };
  }

  const defaults = [...objectsAt(initial, 'conditions'), ...objectsAt(conditionsSchema?.default)];
  const defaulted = defaults.map((condition) => textAt(condition, 'type'));
  const required = new Set([...(schema.crd?.printedConditions ?? []), ...defaulted, ...alsoRequired]);
  const isExpected = (type: string): boolean => required.has(type) || conditionOf(object, type) !== undefined;
  const withoutReady = isExpected('Ready') ? [] : ['Accepted', 'Programmed', 'Valid'];
  const deciding = ['Ready', 'Synced', ...withoutReady, ...alsoRequired].filter(isExpected);
  const present = deciding.map((type) => conditionOf(object, type)).filter((condition) => condition !== undefined);
  const stalled = holds(object, 'Stalled') ? conditionOf(object, 'Stalled') : undefined;
  const unmet = present.find((condition) => condition['status'] !== 'True');

  const behind = outOfDate(object, stalled, ...present);
  // Flux leaves the status at the old generation while it retries, and says why in a current condition.
  if (behind && (unmet?.['observedGeneration'] === undefined || lags(object, unmet))) return behind;
  if (stalled && !behind) return { why: describeCondition(stalled), failed: true };
  if (unmet) return { why: describeCondition(unmet) };
  const absent = deciding.find((type) => conditionOf(object, type) === undefined);
  if (absent !== undefined) return { why: `has no ${absent} condition yet` };
  return holds(object, 'Reconciling') ? { why: quote(object, 'Reconciling') } : undefined;
}
