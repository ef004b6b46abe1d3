import type { Change } from '@stackwire/preview';
import { keyOf } from '@stackwire/api';
import { identityOf, refOf, refTo, SECRETS } from '@stackwire/api/kubernetes';
import { secretOfOutput } from '@stackwire/engine';
import type { ClusterSource } from '@stackwire/preview/dry-run';

export interface Unseen {
  output: string;
  importers: string[];
  /** Those that the Output counts and does not name. */
  more: number;
}

/** The importers that the user may not read, of the Outputs that change or whose Secrets do. */
export function unseenImporters(changes: Change[], cluster: ClusterSource): Unseen[] {
  if (cluster.seesAllStacks) return [];
  const changed = new Set(changes.filter(({ action }) => action !== 'unchanged').map(({ ref }) => identityOf(ref)));
  return [...cluster.allOutputs()].flatMap((output) => {
    const secret = secretOfOutput(output);
    const parts = [refOf(output), ...(secret ? [refTo(SECRETS, secret)] : [])];
    if (!parts.some((ref) => changed.has(identityOf(ref)))) return [];
    const { importers: named = [], importerCount = 0 } = output.status ?? {};
    const [importers, more] = [named.filter((key) => !cluster.stack(key)), Math.max(0, importerCount - named.length)];
    return importers.length + more > 0 ? [{ output: keyOf(output), importers, more }] : [];
  });
}
