import type { Output, Stack } from '@stackwire/api';
import { OUTPUTS, refTo, TEMPLATES } from '@stackwire/api/kubernetes';
import { isOutputReady, type Setup } from '@stackwire/engine';
import { sameJson } from '@stackwire/expr/json';
import { METADATA_ONLY, Semaphore, type Client } from '@stackwire/kube';

const OUTPUTS_AT_ONCE = 4;

// A watch may be late, and one kind's later than another's. So before a deletion, the API server itself is asked.

export async function confirmTemplate(client: Client, { spec }: Stack, { template }: Setup): Promise<boolean> {
  if (spec.templateRef === undefined) return true;
  const current = await client.get(TEMPLATES, undefined, spec.templateRef.name, { accept: METADATA_ONLY });
  return current?.metadata.generation === template?.generation;
}

/** Whether each Output still gives its importers what the cached one did. */
export async function confirmOutputs(
  client: Client,
  cached: [key: string, output: Output | undefined][],
): Promise<boolean> {
  const given = (output: Output | null | undefined): unknown => output && [output.spec, isOutputReady(output)];
  const semaphore = new Semaphore(OUTPUTS_AT_ONCE);
  const checks = cached.map(async ([key, output]) => {
    const { namespace, name } = refTo(OUTPUTS, key);
    return sameJson(given(output), given(await semaphore.run(() => client.get<Output>(OUTPUTS, namespace, name))));
  });
  return (await Promise.all(checks)).every(Boolean);
}
