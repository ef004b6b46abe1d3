import { existsSync, readFileSync } from 'node:fs';
import { inRepository } from '../cluster/repository.ts';

const KINDS = 'packages/preview/src/generated/kinds.ts';
const SCHEMAS = 'packages/preview/src/generated/schemas.ts';

/**
 * Starts an API server only if a file is missing, or is of another version than the pinned one. That the files say what
 * the server says is a cluster test.
 */
export default async function generate(): Promise<Record<string, string>> {
  const pins = readFileSync(inRepository('scripts/install-tools.sh'), 'utf8');
  const pinned = /STACKWIRE_KUBERNETES_VERSION:-([\d.]+)/.exec(pins)![1];
  const heading = `// Generated from the API server of Kubernetes ${pinned}. To write it again, delete it and run ./dev generate.\n`;
  const isCurrent = (path: string): boolean => existsSync(path) && readFileSync(path, 'utf8').startsWith(heading);
  if ([KINDS, SCHEMAS].every((path) => isCurrent(inRepository(path)))) return {};

  const { Cluster } = await import('../cluster/cluster.ts');
  const { servedTables } = await import('./builtin-kinds/tables.ts');
  const cluster = await Cluster.start();
  try {
    const { version, kinds, schemas } = await servedTables(cluster.admin.client);
    if (version !== pinned) throw new Error(`the built-in kinds must come from Kubernetes ${pinned}, not ${version}`);
    const table = (name: string, lines: string[]): string =>
      `export const ${name}: string = \`${lines.join('\n')}\`;\n`;
    return {
      [KINDS]: `${heading}export const BUILTIN_VERSION = '${version}';\n${table('KIND_TABLE', kinds)}`,
      [SCHEMAS]: heading + table('SCHEMA_TABLE', schemas),
    };
  } finally {
    await cluster.stop();
  }
}
