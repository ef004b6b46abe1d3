import { OUTPUT_SECRET_TYPE, type Output } from '@stackwire/api';
import type { KubeObject } from '@stackwire/api/kubernetes';
import { Unknown, UNKNOWN_TEXT } from '@stackwire/expr/json';
import { decodeData, type SecretTexts } from '../manifest/secret.ts';
import type { Placement } from '../rollout/placement.ts';

export function isOutputReady(output: Output): boolean {
  return output.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

export interface Imported {
  /** With the values and the `secretRef` of the importer's revision. */
  output: Output;
  placement?: Placement;
  /** What its `secretRef` names, if that exists. */
  secret: KubeObject | null | Unknown;
  /** It has had no values for this importer that keep to its contract. */
  withheld?: boolean;
}

/** An Output's secret values. Undefined if its Secret is not there, or not meant for this. */
export function secretValuesOf({ output, secret }: Imported): SecretTexts | undefined {
  const ref = output.spec.secretRef;
  if (ref === undefined) return {};
  if (secret instanceof Unknown) return Object.fromEntries((ref.keys ?? [UNKNOWN_TEXT]).map((key) => [key, secret]));
  if (secret?.['type'] !== OUTPUT_SECRET_TYPE) return undefined;
  const data = decodeData(secret);
  const keys = ref.keys ?? Object.keys(data);
  if (!keys.every((key) => Object.hasOwn(data, key))) return undefined;
  return Object.fromEntries(keys.map((key) => [key, data[key] ?? null]));
}
