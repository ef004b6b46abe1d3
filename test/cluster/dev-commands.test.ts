import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Daemon, discardFolder } from '../../tools/cluster/daemon.ts';
import { eventually } from '../../tools/cluster/eventually.ts';
import { inRepository } from '../../tools/cluster/repository.ts';
import { isolatedEnvironment, outputOf, run } from '../../tools/cluster/run.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

const DEV = inRepository('dev');

function localCluster() {
  const folder = temporaryFolder();
  const env = { STACKWIRE_DEV_FOLDER: folder };
  const dev = (...args: string[]) => outputOf(DEV, args, { env });
  onTestFinished(() => discardFolder(join(folder, 'cluster')));
  return {
    env,
    dev,
    envFile: join(folder, 'env'),
    shell: (script: string) => outputOf('bash', ['-ec', `. ./env; ${script}`], { cwd: folder }),
    pids: () => ['etcd', 'kube-apiserver'].map((name) => new Daemon(join(folder, 'cluster'), name).pid),
  };
}

test('./dev up leaves an active controller, restart replaces it, a second up keeps the objects and adds workloads, and down ends all', async () => {
  const { env, dev, envFile, shell } = localCluster();
  const metrics = async () => (await fetch(await shell('printf %s "$STACKWIRE_METRICS"'))).text();
  const startTime = (text: string) => /^process_start_time_seconds (\d+)/m.exec(text)?.[1];

  await dev('up');
  const first = await metrics();
  expect(first).toMatch(/^stackwire_active 1$/m);
  await shell('test -s "$STACKWIRE_LOG"; stackwire --version; kubectl create configmap kept');

  await dev('up', '--workloads');
  await dev('restart');
  await shell('kubectl create job once --image=job:1; kubectl wait --for=condition=Complete job/once');
  const second = await metrics();
  expect(second).toMatch(/^stackwire_active 1$/m);
  expect(startTime(second)).not.toBe(startTime(first));
  await shell('kubectl get configmap kept');

  const url = await shell('printf %s "$STACKWIRE_METRICS"');
  const { server } = JSON.parse(await shell('kubectl config view -o json')).clusters[0].cluster;
  await dev('down');
  for (const address of [url, server]) {
    await expect(fetch(address)).rejects.toMatchObject({ cause: { code: 'ECONNREFUSED' } });
  }
  expect(existsSync(envFile)).toBe(false);
  expect(await run(DEV, ['restart'], { env })).toMatchObject({ code: 1, stderr: expect.stringContaining('./dev up') });
});

test('./dev up leaves nothing running when it is killed', async () => {
  const { env, envFile, pids } = localCluster();
  const up = spawn(DEV, ['up'], { env: isolatedEnvironment(env), stdio: 'ignore' });
  await eventually(() => expect(pids()).not.toContain(undefined));
  up.kill('SIGKILL');
  await eventually(() => expect(pids()).toEqual([undefined, undefined]));
  expect(existsSync(envFile)).toBe(false);
});
