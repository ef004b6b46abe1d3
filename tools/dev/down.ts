import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { discardFolder, killDaemons } from '../cluster/daemon.ts';
import { runningPid, writePidFile } from '../cluster/pid-file.ts';
import { inRepository } from '../cluster/repository.ts';

/** The tests of these commands set another, and so leave your own cluster alone. */
const STATE_FOLDER = process.env.STACKWIRE_DEV_FOLDER ?? inRepository('.dev');

export const CLUSTER_FOLDER = join(STATE_FOLDER, 'cluster');
export const BUILD_FOLDER = join(STATE_FOLDER, 'build');
export const ENV_FILE = join(STATE_FOLDER, 'env');

/** Keeps two commands from working on the local cluster at once. The claim ends with this process. */
function claimLocalCluster(): void {
  const file = join(STATE_FOLDER, 'command.pid');
  const holder = runningPid(file);
  if (holder && holder !== process.pid) throw new Error(`process ${holder} is working on the local cluster`);
  writePidFile(file, process.pid);
}

export async function killController(): Promise<void> {
  claimLocalCluster();
  await killDaemons(CLUSTER_FOLDER, 'controller');
}

export async function down(): Promise<void> {
  claimLocalCluster();
  rmSync(ENV_FILE, { force: true });
  await discardFolder(CLUSTER_FOLDER);
}
