import { OUTPUT_MARK, OUTPUT_SECRET_TYPE, type Output } from '@stackwire/api';
import { SECRETS, type KubeObject } from '@stackwire/api/kubernetes';
import { secretValuesOf } from '@stackwire/engine';
import { encodeData, randomText, shorten } from '@stackwire/engine/manifest';
import { sameJson } from '@stackwire/expr/json';
import type { Client } from '@stackwire/kube';
import { refused } from '../write.ts';

/** It has no Stack's mark. The controller deletes it once no Output points to it, so nothing here does. */
export function outputSecret(namespace: string, output: string, values: Record<string, string>): KubeObject {
  const metadata = {
    namespace,
    name: `${shorten(output, 240)}-${randomText(8, 'bcdfghjklmnpqrstvwxz2456789')}`,
    labels: { [OUTPUT_MARK]: shorten(output, 63) },
    annotations: { [OUTPUT_MARK]: output },
  };
  const { apiVersion, kind } = SECRETS;
  return { apiVersion, kind, metadata, type: OUTPUT_SECRET_TYPE, immutable: true, data: encodeData(values) };
}

/** Whether importers of the Output get just these secret values. */
export async function hasSecretValues(
  client: Client,
  output: Output,
  values: Record<string, string>,
): Promise<boolean> {
  const { namespace } = output.metadata;
  const name = output.spec.secretRef?.name;
  const secret =
    name === undefined
      ? null
      : await client.get(SECRETS, namespace, name).catch(refused({ verb: 'get', resource: SECRETS, namespace, name }));
  return sameJson(secretValuesOf({ output, secret }), values);
}
