import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import type { ControlPlane } from './control-plane.ts';
import { Daemon, killDaemons } from './daemon.ts';
import { inRepository } from './repository.ts';

const CONTROLLERS = [
  'deployment,replicaset,statefulset,daemonset,job,cronjob,ttl-after-finished',
  'persistentvolume-binder,pvc-protection,pv-protection,endpointslice,disruption',
].join(',');

/** Adds Kubernetes' own workload controllers to a cluster, and the stand-in for the kubelet. */
export async function startWorkloads(plane: ControlPlane): Promise<void> {
  await stopWorkloads(plane);
  new Daemon(plane.folder, 'workload-controllers').start('kube-controller-manager', [
    ...plane.controllerManagerFlags,
    `--controllers=${CONTROLLERS}`,
    // The binder tries again only at this interval, by default 15 s.
    '--pvclaimbinder-sync-period=1s',
  ]);
  const kubelet = new Daemon(plane.folder, 'workload-kubelet');
  rmSync(kubelet.logFile, { force: true });
  kubelet.start(process.execPath, [inRepository('tools/cluster/kubelet/main.ts'), plane.folder]);
  await kubelet.until(async () => assert.match(kubelet.log(), /^ready$/m));
}

export function stopWorkloads(plane: ControlPlane): Promise<void> {
  return killDaemons(plane.folder, 'workload-');
}
