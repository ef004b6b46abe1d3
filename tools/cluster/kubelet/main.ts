// Stands in for the kubelet, the scheduler and a volume provisioner of the cluster whose folder it is given.
// It runs no containers: it only reports what they would do.
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '@stackwire/api/kubernetes';
import { Store } from '@stackwire/kube';
import { Cluster } from '../cluster.ts';
import type { Live } from '../objects.ts';
import { registerNode, syncPod } from './pods.ts';
import { provision, reclaim, registerStorageClasses, volumeNameOf } from './volumes.ts';

const { admin, objects } = new Cluster(process.argv[2] ?? '');
let changed = true;

async function follow(kind: string): Promise<Store<Live>> {
  const listener = { onChange: () => void (changed = true), onError: console.error };
  const store = new Store<Live>(admin.client, { resource: await admin.resource(kind) }, listener);
  await store.start(new AbortController().signal);
  return store;
}

function retry(error: unknown): void {
  changed = true;
  // These only say that the watch is behind.
  if (!hasCode(error, 404, 409)) console.error(error);
}

const [pods, claims, volumes] = await Promise.all([
  follow('Pod'),
  follow('PersistentVolumeClaim'),
  follow('PersistentVolume'),
]);
await registerStorageClasses(objects);
await registerNode(objects);
console.log('ready');

for (; ; await sleep(25)) {
  if (!changed) continue;
  changed = false;
  const provided = new Set(volumes.values().map(({ metadata }) => metadata.name));
  const unprovided = claims.values().filter((claim) => !provided.has(volumeNameOf(claim)));
  const steps = [
    ...pods.values().map((pod) => syncPod(objects, pod, (name) => claims.get(`${pod.metadata.namespace}/${name}`))),
    ...unprovided.map((claim) => provision(objects, claim)),
    ...volumes.values().map((volume) => reclaim(objects, volume)),
  ];
  await Promise.all(steps.map((step) => step.catch(retry)));
}
