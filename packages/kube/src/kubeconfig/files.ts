import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readYamlDocuments } from '@stackwire/expr/yaml';
import { KubeconfigError } from '../endpoint.ts';
import { setting, type Entry, type Kubeconfig } from './context.ts';

export function readKubeconfig(path: string): Kubeconfig {
  try {
    const bytes = readFileSync(path);
    // PowerShell's `>` writes UTF-16.
    const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
    return { path, json: readYamlDocuments(new TextDecoder(encoding).decode(bytes))[0]?.json ?? null };
  } catch (error) {
    throw new KubeconfigError(`cannot read the kubeconfig ${path}: ${(error as Error).message}`);
  }
}

/** A path is relative to the file that holds it. */
export function pathIn({ source }: Entry, path: string): string {
  return resolve(dirname(source.path), path);
}

/** The content of the file that a field names, if it is set. */
export function fileOf(entry: Entry, field: string): Buffer | undefined {
  const path = setting(entry.fields, field);
  try {
    return path === undefined ? undefined : readFileSync(pathIn(entry, path));
  } catch (error) {
    throw new KubeconfigError(`cannot read the ${field} of ${entry.source.path}: ${(error as Error).message}`);
  }
}
