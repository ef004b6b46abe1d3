import { resolve } from 'node:path';
import { Failure, MISUSE, NO } from '../failure.ts';
import { isTestFile } from '../files/manifests.ts';
import type { RenderOptions } from '../files/rendering.ts';
import { filesIn } from '../files/source.ts';
import type { ClusterOptions } from '../flags/shared.ts';
import { complain } from '../terminal.ts';
import { hasFailed, junitOf, printFile, printSummary, type FileResult } from '../test/report.ts';
import { runTest, type TestResult } from '../test/run-test.ts';
import { readTestFile } from '../test/test-file.ts';

interface Options extends ClusterOptions, RenderOptions {
  output: 'text' | 'junit';
}

export async function run(options: Options, given: string[]): Promise<number> {
  const paths = given.length > 0 ? given : ['.'];
  const results: FileResult[] = [];
  for (const file of await testFilesIn(paths)) {
    const result = await runFile(file, options);
    if (result.error !== undefined) complain(result.error);
    else if (result.tests.length === 0) continue;
    results.push(result);
    if (options.output === 'text') printFile(result);
  }
  if (results.length === 0) {
    throw new Failure(
      `found no test in ${paths.join(', ')}: a test file is named *.test.yaml, and has "tests" and no "kind"`,
    );
  }
  if (options.output === 'text') printSummary(results);
  else process.stdout.write(junitOf(results));
  if (results.some(({ error }) => error !== undefined)) return MISUSE;
  return results.some(({ tests }) => tests.some(hasFailed)) ? NO : 0;
}

/** A file that is named outright may have any name. */
async function testFilesIn(paths: string[]): Promise<Iterable<string>> {
  const enters = (folder: string): boolean => !folder.startsWith('.') && folder !== 'node_modules';
  const found = await Promise.all(
    paths.map(async (path) => (await filesIn(path, enters))?.filter(isTestFile) ?? [path]),
  );
  return new Map(found.flat().map((file) => [resolve(file), file])).values();
}

async function runFile(file: string, options: Options): Promise<FileResult> {
  const tests: TestResult[] = [];
  try {
    for (const test of await readTestFile(file)) {
      tests.push(await runTest(test, options.namespace ?? 'default', options));
    }
    return { file, tests };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { file, tests: [], error: error.message };
  }
}
