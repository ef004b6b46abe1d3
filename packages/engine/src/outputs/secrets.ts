import { ACCOUNT_MARK, keyIn, OUTPUT_MARK, OUTPUT_SECRET_TYPE, STACK_MARK, type Output } from '@stackwire/api';
import { markOf, objectAt, SECRETS, type KubeObject } from '@stackwire/api/kubernetes';
import { sameJson } from '@stackwire/expr/json';
import type { OutputContent } from '../evaluate/outputs.ts';
import { accountOf } from '../evaluate/setup.ts';
import { shorten } from '../manifest/digest.ts';
import { encodeData, randomText } from '../manifest/secret.ts';
import type { Pass } from '../pass.ts';

export type SecretRef = Output['spec']['secretRef'];

/** The Output that a Secret was made for, as `namespace/name`. Undefined for one that somebody made by hand. */
export function outputOfSecret({ metadata }: KubeObject): string | undefined {
  const label = metadata.labels?.[OUTPUT_MARK];
  return label === undefined
    ? undefined
    : keyIn(metadata.namespace ?? '', metadata.annotations?.[OUTPUT_MARK] ?? label);
}

/** Whether secret values were computed while their Stack ran as someone else. */
export function isOfAnotherAccount({ stack }: Pass, secret: KubeObject | null): boolean {
  return secret !== null && secret.metadata.annotations?.[ACCOUNT_MARK] !== accountOf(stack);
}

/** A reference to an immutable Secret with these values: the Output's `current` one if it has them, or else a new one. */
export async function provideSecret(
  pass: Pass,
  output: string,
  values: OutputContent['secretValues'],
  current: KubeObject | null,
): Promise<SecretRef> {
  const { namespace, key: stack } = pass.setup;
  const keys = Object.keys(values).sort();
  if (keys.length === 0) return undefined;
  const data = encodeData(values);
  const ours = current !== null && markOf(current) === stack && outputOfSecret(current) === keyIn(namespace, output);
  if (ours && !isOfAnotherAccount(pass, current) && sameJson(objectAt(current, 'data'), data)) {
    return { name: current.metadata.name, keys };
  }
  const metadata = {
    namespace,
    name: `${shorten(output, 240)}-${randomText(8, 'bcdfghjklmnpqrstvwxz2456789')}`,
    labels: { [OUTPUT_MARK]: shorten(output, 63) },
    annotations: { [OUTPUT_MARK]: output, [STACK_MARK]: stack, [ACCOUNT_MARK]: accountOf(pass.stack) },
  };
  const { apiVersion, kind } = SECRETS;
  await pass.backend.createOutputSecret({
    apiVersion,
    kind,
    metadata,
    type: OUTPUT_SECRET_TYPE,
    immutable: true,
    data,
  });
  return { name: metadata.name, keys };
}

export function secretOfOutput({ metadata, spec }: Output): string | undefined {
  return spec.secretRef && keyIn(metadata.namespace, spec.secretRef.name);
}
