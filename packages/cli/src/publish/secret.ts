import type { Output } from '@stackwire/api';
import { SECRETS } from '@stackwire/api/kubernetes';
import { secretValuesOf } from '@stackwire/engine';
import { sameJson } from '@stackwire/expr/json';
import type { Client } from '@stackwire/kube';
import { refused } from '../write.ts';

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
