import type { Live, Objects } from '../objects.ts';

const PROVISIONER = 'volumes.example.com';

/** A claim of the default class binds at once, one of `on-first-use` once a Pod mounts it, and any other never. */
export async function registerStorageClasses(objects: Objects): Promise<void> {
  const common = { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', provisioner: PROVISIONER };
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  await objects.put([
    { ...common, metadata: { name: 'standard', annotations }, allowVolumeExpansion: true },
    { ...common, metadata: { name: 'on-first-use' }, volumeBindingMode: 'WaitForFirstConsumer' },
  ]);
}

export const volumeNameOf = (claim: Live): string => `pvc-${claim.metadata.uid}`;

/** Makes the volume of a claim that Kubernetes has handed to this provisioner. Kubernetes then binds the two. */
export async function provision(objects: Objects, claim: Live): Promise<void> {
  const { name, namespace, uid, annotations } = claim.metadata;
  if (claim.spec.volumeName || annotations?.['volume.kubernetes.io/storage-provisioner'] !== PROVISIONER) return;
  const { accessModes, storageClassName, volumeMode, resources } = claim.spec;
  await objects.put({
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: volumeNameOf(claim), annotations: { 'pv.kubernetes.io/provisioned-by': PROVISIONER } },
    spec: {
      accessModes,
      storageClassName,
      volumeMode,
      capacity: resources.requests,
      claimRef: { name, namespace, uid },
      persistentVolumeReclaimPolicy: 'Delete',
      csi: { driver: PROVISIONER, volumeHandle: uid },
    },
  });
}

/** Deletes a volume whose claim has gone, so that a test can see that its data would be lost. */
export async function reclaim(objects: Objects, { metadata, spec, status }: Live): Promise<void> {
  const released = status.phase === 'Released' && spec.persistentVolumeReclaimPolicy === 'Delete';
  if (released && metadata.deletionTimestamp === undefined) await objects.delete(`PersistentVolume/${metadata.name}`);
}
