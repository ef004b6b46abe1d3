import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../scripts/bundle.ts';
import { inRepository, ROOT } from './repository.ts';

const SOURCES = [
  'packages/*/src/**',
  'packages/*/package.json',
  'package.json',
  'pnpm-lock.yaml',
  'bin/*',
  'scripts/*.ts',
];

/** Builds the working tree into `folder`, laid out like the package, unless that is current. Returns its `stackwire`. */
export async function buildProgram(folder: string): Promise<string> {
  const [program, stampFile, stamp] = [join(folder, 'bin', 'stackwire'), join(folder, 'sources'), sourceStamp()];
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return program;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const name of ['bin', 'package.json']) cpSync(inRepository(name), join(folder, name), { recursive: true });
  for (const name of ['stackwire', 'kubectl-stackwire']) symlinkSync('stackwire.js', join(folder, 'bin', name));
  await bundle(join(folder, 'dist'));
  writeFileSync(stampFile, stamp);
  return program;
}

function sourceStamp(): string {
  const files = globSync(SOURCES, { cwd: ROOT }).toSorted();
  return files.map((file) => `${file} ${statSync(inRepository(file)).ctimeMs}\n`).join('');
}
