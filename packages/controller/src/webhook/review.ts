import { GROUP, type Stack, type StackTemplate } from '@stackwire/api';
import { dig, textAt } from '@stackwire/api/kubernetes';
import { faultsOf } from '@stackwire/engine/compile';
import type { Fault } from '@stackwire/expr';
import { formatPath, isJsonObject, type Json, type JsonObject } from '@stackwire/expr/json';

const MOST_FAULTS_SHOWN = 20;

/** The answer to an AdmissionReview, or undefined if the body is not one. */
export function review(body: Json): JsonObject | undefined {
  const uid = textAt(body, 'request', 'uid');
  if (textAt(body, 'kind') !== 'AdmissionReview' || uid === undefined) return undefined;
  const object = dig(body, 'request', 'object');
  const faults = isOurs(object) ? faultsOf(object as unknown as Stack | StackTemplate) : [];
  const verdict = faults.length === 0 ? { allowed: true } : { allowed: false, status: refusal(object, faults) };
  return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response: { uid, ...verdict } as JsonObject };
}

function isOurs(object: Json | undefined): boolean {
  return ['Stack', 'StackTemplate'].includes(textAt(object, 'kind') ?? '') && isJsonObject(dig(object, 'spec'));
}

/** Shaped like the API server's own refusals, so that kubectl prints one line for each field. */
function refusal(object: Json | undefined, faults: readonly Fault[]): JsonObject {
  const causes = faults.slice(0, MOST_FAULTS_SHOWN).map(({ path, message, limit }) => ({
    reason: 'FieldValueInvalid',
    field: formatPath(path),
    message: limit ? `${message} (LimitExceeded)` : message,
  }));
  const hidden = faults.length - causes.length;
  if (hidden > 0) causes.push({ reason: 'FieldValueInvalid', field: 'spec', message: `and ${hidden} more faults` });
  return {
    status: 'Failure',
    code: 422,
    reason: 'Invalid',
    message: causes.map(({ field, message }) => `${field}: ${message}`).join('; '),
    details: {
      group: GROUP,
      kind: textAt(object, 'kind') ?? '',
      name: textAt(object, 'metadata', 'name') ?? '',
      causes,
    },
  };
}
