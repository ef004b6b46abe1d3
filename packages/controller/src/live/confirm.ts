import type { Output, Stack, StackTemplate } from '@stackwire/api';
import { OUTPUTS, refTo, SECRETS, TEMPLATES } from '@stackwire/api/kubernetes';
import { abridgeOutput, isOutputReady, lastAccepted, newestOf, serve, type Importer } from '@stackwire/engine';
import { templateRevisionFor } from '@stackwire/engine/rollout';
import { sameJson } from '@stackwire/expr/json';
import { METADATA_ONLY, Semaphore, type Client } from '@stackwire/kube';

const OUTPUTS_AT_ONCE = 4;

// A watch may be late, and one kind's later than another's. So before a deletion, the API server itself is asked.

/** A template that was deleted and made again starts over at the first generation, so its `uid` counts too. */
export async function confirmTemplate(
  client: Client,
  stack: Stack,
  cached: StackTemplate | undefined,
): Promise<boolean> {
  if (stack.spec.templateRef === undefined) return true;
  const given = (template: StackTemplate | null | undefined): unknown =>
    template && [template.metadata.uid, template.metadata.generation, templateRevisionFor(template, stack)];
  return sameJson(
    given(cached),
    given(await client.get<StackTemplate>(TEMPLATES, undefined, stack.spec.templateRef.name)),
  );
}

/** An imported Output, and the version of its Secret, as the caches had them. */
export interface CachedImport {
  key: string;
  output: Output | undefined;
  secretVersion: string | undefined;
}

/** Whether each Output still gives its importers what the cached one did. */
export async function confirmOutputs(client: Client, cached: CachedImport[], importer: Importer): Promise<boolean> {
  const given = (output: Output | null | undefined): unknown =>
    output && [
      output.spec,
      isOutputReady(output),
      newestOf(lastAccepted(output) ?? output),
      serve(output, importer)?.revision,
    ];
  const semaphore = new Semaphore(OUTPUTS_AT_ONCE);
  const checks = cached.map(async ({ key, output, secretVersion }) => {
    const { namespace, name } = refTo(OUTPUTS, key);
    const current = await semaphore.run(() => client.get<Output>(OUTPUTS, namespace, name));
    if (!sameJson(given(output), given(current && abridgeOutput(current)))) return false;
    const secretName = output && serve(output, importer)?.secretRef?.name;
    // A Secret that the cache lacks gives no values, and the loss of an import deletes nothing.
    if (secretName === undefined || secretVersion === undefined) return true;
    const secret = await semaphore.run(() => client.get(SECRETS, namespace, secretName, { accept: METADATA_ONLY }));
    return secret?.metadata.resourceVersion === secretVersion;
  });
  return (await Promise.all(checks)).every(Boolean);
}
