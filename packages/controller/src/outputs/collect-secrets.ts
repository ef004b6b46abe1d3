import { isObjectName, keyOf, type Output } from '@stackwire/api';
import { markOf, OUTPUTS, pathOf, provesAbsent, refTo, SECRETS, type KubeObject } from '@stackwire/api/kubernetes';
import { historyOf, secretRefsKeptBy } from '@stackwire/engine';
import type { Services } from '../live/services.ts';

/** Whoever writes an Output by hand makes its Secret first, and needs a moment to point to it. */
const GRACE_MS = 60_000;
const RECHECK_MS = 200;

/** Deletes the Secrets that were made for an Output, and that no Output keeps. Gives the milliseconds after which to look again. */
export async function collectSecrets(
  { caches, cluster: { client }, pendingSecrets }: Services,
  key: string,
): Promise<number> {
  const { namespace, name } = refTo(OUTPUTS, key);
  let dueInMs = Infinity;
  for (const secret of caches.unusedSecrets(key)) {
    const waitMs = pendingSecrets.has(keyOf(secret)) ? RECHECK_MS : graceLeftMs(secret, caches.outputs.get(key));
    if (waitMs > 0) {
      dueInMs = Math.min(dueInMs, waitMs);
      continue;
    }
    const output = isObjectName(name) ? await client.get<Output>(OUTPUTS, namespace, name) : null;
    if (output && secretRefsKeptBy(output).some((ref) => ref.name === secret.metadata.name)) continue;
    const body = { preconditions: { uid: secret.metadata.uid } };
    await client
      .request({ verb: 'delete', path: pathOf(SECRETS, namespace, secret.metadata.name), body })
      .catch((error: unknown) => {
        if (!provesAbsent(error, secret.metadata.name)) throw error;
      });
  }
  return dueInMs;
}

/** One that a Stack made, or that the Output has already pointed to, has none. */
function graceLeftMs(secret: KubeObject, output: Output | undefined): number {
  const { name, creationTimestamp = '' } = secret.metadata;
  const superseded = output && historyOf(output).revisions.some(({ secretRef }) => secretRef?.name === name);
  return markOf(secret) !== undefined || superseded ? 0 : Date.parse(creationTimestamp) + GRACE_MS - Date.now();
}
