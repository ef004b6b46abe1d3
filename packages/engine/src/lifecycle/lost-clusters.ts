import { keyIn, type InventoryEntry } from '@stackwire/api';
import { describeRef, isRemote, refTo, SECRETS } from '@stackwire/api/kubernetes';
import { readObject } from '../evaluate/access.ts';
import type { Pass } from '../pass.ts';
import { warnOfAbandoned } from '../status/events.ts';
import { claimOfEntry } from './inventory.ts';

/** Gives up on those of the unwanted entries whose kubeconfig Secret has been gone for the grace period. True if it did. */
export async function abandonLostClusters(pass: Pass, unwanted: InventoryEntry[]): Promise<boolean> {
  const { status, teardownGraceMs } = pass;
  const left = unwanted.filter(isRemote).flatMap((entry) => status.find(claimOfEntry(entry)) ?? []);
  const lost: InventoryEntry[] = [];
  for (const [name = '', entries] of Map.groupBy(left, (entry) => entry.kubeconfigSecretRef?.name)) {
    const gone = await isGone(pass, name);
    for (const entry of entries) {
      const secretGoneAt = gone ? (entry.secretGoneAt ?? new Date().toISOString()) : undefined;
      status.put({ ...entry, secretGoneAt });
      if (Date.now() >= Date.parse(secretGoneAt ?? '') + teardownGraceMs) lost.push(entry);
    }
  }
  if (lost.length === 0) return false;
  const why = 'the Secret with the kubeconfig has gone';
  const unreported = (await status.confirm()) ?? (await warnOfAbandoned(pass, lost.map(describeRef), why));
  if (unreported !== undefined) return false;
  for (const entry of lost) status.forget(entry);
  return true;
}

async function isGone({ backend, setup }: Pass, name: string): Promise<boolean> {
  return (await readObject(backend, backend.local, SECRETS, refTo(SECRETS, keyIn(setup.namespace, name)))) === null;
}
