import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

/** The absolute path of a file in this repository. */
export function inRepository(...path: string[]): string {
  return join(ROOT, ...path);
}
