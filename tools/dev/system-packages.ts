import { mkdirSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inRepository } from '../cluster/repository.ts';
import { outputOf } from '../cluster/run.ts';
import { onPath, SYSTEM_PROGRAMS, type SystemProgram, systemProgram } from '../cluster/system-programs.ts';

const UNPACKED = inRepository('.dev/prometheus');

/** Provides Chromium and Prometheus where it can: as root, on Debian. */
export async function provideSystemPrograms(): Promise<void> {
  process.env.PATH += delimiter + join(UNPACKED, 'usr/bin');
  const missing = missingPackages();
  if (missing.length === 0 || process.getuid?.() !== 0 || !onPath('apt-get')) return;
  console.log(`Installing Debian's ${missing.join(' and ')}`);
  try {
    await aptGet(['update']);
    if (missing.includes('chromium')) await aptGet(['install', '--no-install-recommends', 'chromium']);
    if (missing.includes('prometheus')) await unpackPrometheus();
  } catch (error) {
    console.error((error as Error).message);
  }
}

/** The Debian packages of the programs that are not on PATH. */
export function missingPackages(): string[] {
  const programs = Object.keys(SYSTEM_PROGRAMS) as SystemProgram[];
  return [...new Set(programs.filter((name) => !systemProgram(name)).map((name) => SYSTEM_PROGRAMS[name].debian))];
}

/** Installing this package would start a service and enable it at boot, so it is only unpacked. */
async function unpackPrometheus(): Promise<void> {
  mkdirSync(UNPACKED, { recursive: true });
  // From Debian 13 on, promtool is a package of its own.
  const needs = await outputOf('apt-cache', ['depends', 'prometheus']);
  await aptGet(['download', 'prometheus', ...(/\bpromtool\b/.test(needs) ? ['promtool'] : [])], UNPACKED);
  for (const file of readdirSync(UNPACKED).filter((name) => name.endsWith('.deb'))) {
    await outputOf('dpkg-deb', ['--extract', file, '.'], { cwd: UNPACKED });
  }
}

function aptGet(args: string[], cwd?: string): Promise<string> {
  const options = ['--yes', '--quiet', '--option=DPkg::Lock::Timeout=300'];
  return outputOf('apt-get', [...options, ...args], { cwd, env: { DEBIAN_FRONTEND: 'noninteractive' } });
}
