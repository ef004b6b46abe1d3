import type { Live, Objects } from '../objects.ts';
import { hasEnded, nextStatus } from './pod-status.ts';

const NODE = 'local';

/** It has no address, so the API server has nowhere to call for logs or a shell. */
export async function registerNode(objects: Objects): Promise<void> {
  const labels = { 'kubernetes.io/hostname': NODE, 'kubernetes.io/os': 'linux' };
  await objects.put({ apiVersion: 'v1', kind: 'Node', metadata: { name: NODE, labels } });
  // Admission taints a new Node as not ready, which keeps DaemonSets off it.
  await objects.patch(`Node/${NODE}`, { spec: { taints: null } });
  await objects.setStatus(`Node/${NODE}`, { conditions: [{ type: 'Ready', status: 'True' }] });
}

/** Takes a Pod one step further, as the scheduler and the kubelet would. */
export async function syncPod(objects: Objects, pod: Live, claimNamed: (name: string) => Live): Promise<void> {
  const { name, namespace, uid, resourceVersion, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
  const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
  if (pod.spec.nodeName === undefined) {
    if (deletionTimestamp !== undefined || !(await bindClaims(objects.in(namespace), pod, claimNamed))) return;
    const body = { metadata: { name, uid }, target: { kind: 'Node', name: NODE } };
    await objects.request({ verb: 'create', path: `${path}/binding`, body });
    return;
  }
  const status = nextStatus(pod);
  if (status !== undefined) {
    await objects.request({ verb: 'patch', path: `${path}/status`, body: { metadata: { resourceVersion }, status } });
  } else if (hasEnded(pod) && deletionGracePeriodSeconds > 0) {
    await objects.request({ verb: 'delete', path, body: { gracePeriodSeconds: 0, preconditions: { uid } } });
  }
}

/** Whether all of the Pod's claims are bound. Those that wait for their first consumer are told of it. */
async function bindClaims(objects: Objects, pod: Live, claimNamed: (name: string) => Live): Promise<boolean> {
  const selected = 'volume.kubernetes.io/selected-node';
  const names = (pod.spec.volumes ?? []).flatMap((volume: Live) => volume.persistentVolumeClaim?.claimName ?? []);
  const claims: Live[] = names.map(claimNamed);
  for (const claim of claims) {
    if (claim?.status.phase !== 'Pending' || claim.metadata.annotations?.[selected]) continue;
    const metadata = { annotations: { [selected]: NODE } };
    await objects.patch(`PersistentVolumeClaim/${claim.metadata.name}`, { metadata });
  }
  return claims.every((claim) => claim?.status.phase === 'Bound' && claim.metadata.deletionTimestamp === undefined);
}
