import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Daemon, killDaemons } from './daemon.ts';
import { eventually } from './eventually.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** Starts a process that starts a daemon and then runs `code`. */
async function startOwner(code: string) {
  const folder = temporaryFolder();
  const script = `
    import { Daemon, detachDaemons } from ${JSON.stringify(import.meta.resolve('./daemon.ts'))};
    new Daemon(${JSON.stringify(folder)}, 'sleeper').start('sleep', ['600']);
    console.log('started');
    ${code}`;
  const owner = spawn(process.execPath, ['--input-type=module', '-e', script]);
  const exited = once(owner, 'exit');
  onTestFinished(() => killDaemons(folder));
  await once(owner.stdout, 'data');
  return { owner, exited, daemon: new Daemon(folder, 'sleeper') };
}

test('a daemon dies with its owner, even when that gets SIGKILL', async () => {
  const { owner, daemon } = await startOwner('setInterval(() => {}, 1000)');
  expect(daemon.pid).toBeDefined();
  owner.kill('SIGKILL');
  await eventually(() => expect(daemon.pid).toBeUndefined());
});

test('a detached daemon outlives its owner, and another process can kill it', async () => {
  const { exited, daemon } = await startOwner('detachDaemons()');
  await exited;
  expect(daemon.pid).toBeDefined();
  await daemon.kill();
  expect(daemon.pid).toBeUndefined();
});

test('a stale pid file kills no process that has the same id', async () => {
  const [ours, theirs] = [temporaryFolder(), temporaryFolder()];
  const stranger = new Daemon(theirs, 'stranger');
  stranger.start('sleep', ['600']);
  onTestFinished(() => stranger.kill());
  writeFileSync(join(ours, 'earlier.pid'), `${stranger.pid}\nan earlier start\n`);
  writeFileSync(join(ours, 'cut-short.pid'), `${stranger.pid}`);
  await killDaemons(ours);
  expect(stranger.pid).toBeDefined();
});

test('waiting on a daemon that has died fails with the end of its log', async () => {
  const daemon = new Daemon(temporaryFolder(), 'broken');
  daemon.start('sh', ['-c', 'echo no such flag; exit 3']);
  expect(await daemon.exit).toBe(3);
  await expect(daemon.until(async () => {})).rejects.toThrow(/broken: it has exited.*no such flag/s);
});
