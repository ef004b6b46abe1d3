import { API_VERSION, ROLLOUT_COMMAND } from '@stackwire/api';
import { formatCommand, type Command } from '@stackwire/engine/rollout';
import type { Live, Objects } from '../../tools/cluster/objects.ts';
import type { Tenant } from '../../tools/cluster/tenant.ts';

export const TO_ALL = { namespaces: ['*'] };

/** A step for one tenant's namespace. */
export function stepFor({ name }: Tenant, more: object = {}): object {
  return { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } }, ...more };
}

export function outputManifest(name: string, spec: object): Live {
  return { apiVersion: API_VERSION, kind: 'Output', metadata: { name }, spec };
}

/** Waits for a phase of the rollout of the newest revision, and gives the object. */
export function inPhase(objects: Objects, ref: string, phase: string): Promise<Live> {
  return objects.expect(ref, ({ metadata, spec, status }) => {
    const current = spec.values
      ? JSON.stringify(status.revisions[0].values) === JSON.stringify(spec.values)
      : status.observedGeneration === metadata.generation;
    return current && status.rollout.phase === phase;
  });
}

/** Writes the annotation of a command about the newest revision. */
export async function command(objects: Objects, ref: string, fields: Omit<Command, 'revision'>): Promise<void> {
  const revision = (await objects.get(ref)).status.revisions[0].name;
  await objects.patch(ref, {
    metadata: { annotations: { [ROLLOUT_COMMAND]: formatCommand({ ...fields, revision }) } },
  });
}
