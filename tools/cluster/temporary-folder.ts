import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let parent: string | undefined;

/** Goes when this process exits. Under vitest, all the processes of a run share one, which goes with the run. */
export function runFolder(): string {
  return (parent ??= process.env.STACKWIRE_TEST_FOLDER ?? ownFolder());
}

/** A new folder inside that one. */
export function temporaryFolder(): string {
  return mkdtempSync(join(runFolder(), 'tmp-'));
}

function ownFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'stackwire-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
