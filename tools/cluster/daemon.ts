import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, Hopeless } from './eventually.ts';
import { killRecorded, runningPid, writePidFile } from './pid-file.ts';
import { isolatedEnvironment } from './run.ts';

/** The pipes to the guards of the daemons that this process started and still owns. */
const guards = new Set<ChildProcess>();

/** A long-running program, known by `<name>.pid` and `<name>.log` in a folder, so that any process can manage it. */
export class Daemon {
  readonly name: string;
  readonly logFile: string;
  readonly #pidFile: string;
  #exit: Promise<number | null> | undefined;

  constructor(folder: string, name: string) {
    this.name = name;
    this.logFile = join(folder, `${name}.log`);
    this.#pidFile = join(folder, `${name}.pid`);
  }

  /** Undefined unless it runs. */
  get pid(): number | undefined {
    return runningPid(this.#pidFile);
  }

  /** The exit code of the run that this object started; null if a signal ended it. */
  get exit(): Promise<number | null> {
    if (!this.#exit) throw new Error(`${this.name} was not started here`);
    return this.#exit;
  }

  /** The daemon dies with this process, however that ends, unless `detachDaemons` is called. */
  start(program: string, args: readonly string[], env?: NodeJS.ProcessEnv): void {
    const log = openSync(this.logFile, 'a');
    const child = spawn(program, args, { detached: true, stdio: ['ignore', log, log], env: isolatedEnvironment(env) });
    closeSync(log);
    if (child.pid === undefined) {
      child.once('error', () => {});
      throw new Error(`cannot start ${program}: run this through ./dev, which installs it`);
    }
    const guard = startGuard(child.pid);
    writePidFile(this.#pidFile, child.pid);
    this.#exit = new Promise((resolve) => child.once('exit', resolve));
    child.once('exit', () => dismiss(guard)).unref();
  }

  /** Like `eventually`, but gives up as soon as the daemon has died, and shows the end of its log. */
  async until(attempt: () => Promise<unknown>): Promise<void> {
    try {
      await eventually(async () => {
        if (!this.pid) throw new Hopeless('it has exited');
        await attempt();
      }, 120);
    } catch (cause) {
      const tail = this.log().split('\n').slice(-20).join('\n');
      throw new Error(`${this.name}: ${(cause as Error).message}. Its log ends:\n${tail}`, { cause });
    }
  }

  log(): string {
    return existsSync(this.logFile) ? readFileSync(this.logFile, 'utf8') : '';
  }

  signal(signal: NodeJS.Signals): void {
    const { pid } = this;
    if (!pid) throw new Error(`${this.name} is not running`);
    process.kill(pid, signal);
  }

  /** SIGKILL, if it runs. */
  kill(): Promise<void> {
    return killRecorded(this.#pidFile);
  }
}

/** Kills the daemons of a folder whose names start with `prefix`. */
export async function killDaemons(folder: string, prefix = ''): Promise<void> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const pidFiles = names.filter((name) => name.startsWith(prefix) && name.endsWith('.pid'));
  await Promise.all(pidFiles.map((name) => killRecorded(join(folder, name))));
}

/** Kills all the daemons of a folder, and removes it. */
export async function discardFolder(folder: string): Promise<void> {
  await killDaemons(folder);
  rmSync(folder, { recursive: true, force: true });
}

/** Lets every daemon started so far outlive this process. */
export function detachDaemons(): void {
  for (const guard of guards) dismiss(guard);
}

/** A shell that kills the daemon when its pipe closes without a word. That works even if we get SIGKILL. */
function startGuard(pid: number): ChildProcess {
  const script = 'read -r _ || kill -9 "$0"';
  const guard = spawn('sh', ['-c', script, String(pid)], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  guard.unref();
  guards.add(guard);
  return guard;
}

function dismiss(guard: ChildProcess): void {
  if (guards.delete(guard)) guard.stdin?.on('error', () => {}).end('\n');
}
