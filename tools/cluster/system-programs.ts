import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The programs that tests need and ./dev does not pin: the names that each goes by, and its Debian package. */
export const SYSTEM_PROGRAMS = {
  chromium: { names: ['chromium', 'chromium-browser', 'google-chrome'], debian: 'chromium' },
  prometheus: { names: ['prometheus'], debian: 'prometheus' },
  promtool: { names: ['promtool'], debian: 'prometheus' },
};

export type SystemProgram = keyof typeof SYSTEM_PROGRAMS;

/** Its path, if it is on PATH. A test that needs it says `test.skipIf(!path)`. */
export function systemProgram(program: SystemProgram): string | undefined {
  return SYSTEM_PROGRAMS[program].names.map(onPath).find(Boolean);
}

export function onPath(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
