import { existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { Cluster } from '../cluster/cluster.ts';
import { Controller } from '../cluster/controller.ts';
import { detachDaemons } from '../cluster/daemon.ts';
import { INLINE_REFERENCES } from '../cluster/inline-references.ts';
import { buildProgram } from '../cluster/program.ts';
import { startWorkloads, stopWorkloads } from '../cluster/workloads.ts';
import { BUILD_FOLDER, CLUSTER_FOLDER, down, ENV_FILE, killController } from './down.ts';

/** Keeps a cluster that is already up, with its objects, and brings its chart and controller up to date. */
export async function up(args: string[]): Promise<void> {
  const { workloads } = parseArgs({ args, options: { workloads: { type: 'boolean' } } }).values;
  await killController();
  const [cluster, program] = await Promise.all([runningCluster() ?? freshCluster(), buildProgram(BUILD_FOLDER)]);
  await cluster.installChart(INLINE_REFERENCES?.helmArgs);
  await (workloads ? startWorkloads(cluster) : stopWorkloads(cluster));
  await leaveRunning(cluster, program);
  console.log('Stackwire is running. To use it:  . .dev/env');
}

export async function restart(): Promise<void> {
  const cluster = runningCluster();
  if (!cluster) throw new Error('there is no local cluster: run ./dev up');
  await leaveRunning(cluster, await buildProgram(BUILD_FOLDER));
}

function runningCluster(): Cluster | undefined {
  // The file is written last, so a start that was interrupted does not count.
  if (!existsSync(ENV_FILE) || !existsSync(CLUSTER_FOLDER)) return undefined;
  const cluster = new Cluster(CLUSTER_FOLDER);
  const versionKept = cluster.settings.tools === dirname(process.execPath);
  const alive = [cluster.etcd, cluster.apiServer, cluster.controllerManager].every(({ pid }) => pid);
  const flagsKept = isDeepStrictEqual(cluster.settings.apiServerFlags, INLINE_REFERENCES?.apiServerFlags ?? []);
  return versionKept && flagsKept && alive ? cluster : undefined;
}

async function freshCluster(): Promise<Cluster> {
  await down();
  return Cluster.start({ folder: CLUSTER_FOLDER, apiServerFlags: INLINE_REFERENCES?.apiServerFlags });
}

async function leaveRunning(cluster: Cluster, program: string): Promise<void> {
  const controller = Controller.primary(cluster, program);
  await controller.restart();
  const lines = [
    `export PATH=${quote(dirname(program))}:${quote(cluster.settings.tools)}:"$PATH"`,
    `export KUBECONFIG=${quote(cluster.kubeconfig)}`,
    `export STACKWIRE_LOG=${quote(controller.logFile)}`,
    `export STACKWIRE_METRICS=${quote(`${controller.url}/metrics`)}`,
  ];
  writeFileSync(ENV_FILE, `${lines.join('\n')}\n`);
  detachDaemons();
  await cluster.admin.client.close();
}

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
