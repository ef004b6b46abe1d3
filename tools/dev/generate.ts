import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { inRepository, ROOT } from '../cluster/repository.ts';

/** The default export of each script in tools/generate/: file contents by path from the repository's root. */
type Generator = () => Promise<Record<string, string>>;

/** The generated files that are missing or out of date, with what they should hold. */
export async function staleFiles(): Promise<Map<string, string>> {
  const stale = new Map<string, string>();
  for (const script of globSync('tools/generate/*.ts', { cwd: ROOT }).toSorted()) {
    const generator: Generator = (await import(inRepository(script))).default;
    for (const [path, content] of Object.entries(await generator())) {
      const file = inRepository(path);
      if (!existsSync(file) || readFileSync(file, 'utf8') !== content) stale.set(path, content);
    }
  }
  return stale;
}

export async function generate(): Promise<void> {
  for (const [path, content] of await staleFiles()) {
    mkdirSync(dirname(inRepository(path)), { recursive: true });
    writeFileSync(inRepository(path), content);
    console.log(`wrote ${path}`);
  }
}
