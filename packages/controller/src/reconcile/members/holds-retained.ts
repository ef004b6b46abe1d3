import { HOLDS_RETAINED } from '@stackwire/api';
import { isTerminating, type KubeObject } from '@stackwire/api/kubernetes';
import { saysItHoldsRetained } from '../../worlds/holders.ts';
import type { Target } from './target.ts';

/** Not the manager of the manifest, whose next apply would take the annotation off. */
export const RETENTION_MANAGER = 'stackwire-retention';

/** Writes on a Namespace or CRD that it holds a retained object, for whichever Stack has it after this inventory. */
export async function annotateHolder(target: Target, live: KubeObject): Promise<undefined> {
  if (saysItHoldsRetained(live) || isTerminating(live)) return;
  const metadata = { name: live.metadata.name, annotations: { [HOLDS_RETAINED]: 'true' } };
  await target.apply({ apiVersion: live.apiVersion, kind: live.kind, metadata }, live, '', { force: true });
}
