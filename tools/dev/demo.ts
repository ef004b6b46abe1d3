import { Cluster } from '../cluster/cluster.ts';
import { Controller } from '../cluster/controller.ts';
import { buildProgram } from '../cluster/program.ts';
import { temporaryFolder } from '../cluster/temporary-folder.ts';
import { runQuickstart } from './quickstart.ts';

export async function demo(): Promise<void> {
  console.log('Starting etcd, kube-apiserver and the Stackwire controller on loopback');
  const [cluster, program] = await Promise.all([Cluster.start(), buildProgram(temporaryFolder())]);
  try {
    await cluster.installChart();
    await Controller.primary(cluster, program).restart();
    await runQuickstart(cluster, console.log);
  } finally {
    await cluster.stop();
  }
  console.log('\nThe cluster is gone. ./dev up starts one that stays.');
}
