import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { eventually } from './eventually.ts';

/** Records a process with its start time, which tells it from a later one that is given the same id. */
export function writePidFile(file: string, pid: number): void {
  writeFileSync(file, `${pid}\n${startOf(pid)}\n`);
}

/** The id of the recorded process, if that very process still runs. */
export function runningPid(file: string): number | undefined {
  if (!existsSync(file)) return undefined;
  const [id, start] = readFileSync(file, 'utf8').split('\n');
  const pid = Number(id);
  return Number.isInteger(pid) && pid > 1 && start && startOf(pid) === start ? pid : undefined;
}

/** Sends SIGKILL to the recorded process, at once, and resolves when it is gone. */
export async function killRecorded(file: string): Promise<void> {
  const pid = runningPid(file);
  if (pid) process.kill(pid, 'SIGKILL');
  await eventually(() => {
    if (runningPid(file)) throw new Error(`process ${pid} of ${file} does not end`);
  });
  rmSync(file, { force: true });
}

/** Undefined for a process that has ended, even if nobody has reaped it. */
function startOf(pid: number): string | undefined {
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('ps', ['-o', 'state=,lstart=', '-p', String(pid)], { encoding: 'utf8' });
    return /^[^Z]\S*\s+(.+)$/.exec(stdout.trim())?.[1];
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [state, threads, startTicks] = [fields[0], fields[17], fields[19]];
    // Its sockets stay bound until its last thread has ended.
    if (state === 'Z' && threads === '1') return undefined;
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()} ${startTicks}`;
  } catch {
    return undefined;
  }
}
