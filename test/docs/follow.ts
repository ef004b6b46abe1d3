import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../../tools/cluster/eventually.ts';
import { outputOf, run, type RunOptions } from '../../tools/cluster/run.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import type { Scene } from '../support/scene.ts';
import type { CodeBlock } from './markdown.ts';

const words = (text: string): string => text.trim().replaceAll(/\s+/g, ' ');

export interface Reader {
  /** The environment of whoever types a command. By default the admin's. */
  envFor?: (command: string) => Record<string, string>;
  /** A folder of programs that come first on PATH. */
  programs?: string;
  /** Runs after each block. */
  after?: (block: CodeBlock) => Promise<void>;
}

/**
 * Does what a guide says. A YAML block is saved under the name in its first line. Commands that show their output are
 * repeated until they print it, so one that writes must print it the first time. "…" stands for any text.
 */
export async function follow(
  scene: Scene,
  blocks: CodeBlock[],
  { envFor, programs, after }: Reader = {},
): Promise<void> {
  const cwd = temporaryFolder();
  const PATH = [programs ?? [], dirname(scene.program), process.env.PATH].flat().join(delimiter);
  const optionsFor = (command: string): RunOptions => ({
    cwd,
    env: { ...scene.cluster.env, ...envFor?.(command), PATH },
  });
  const prints = (command: string, expected: string, line: number): Promise<void> =>
    eventually(async () => {
      const { stdout } = await run('bash', ['-c', `exec 2>&1\n${command}`], optionsFor(command));
      for (const part of expected.split('…')) expect(words(stdout), `line ${line}:\n${stdout}`).toContain(words(part));
    });

  expect(blocks.map(({ language }) => language)).toEqual(expect.arrayContaining(['sh', 'text']));
  for (const [index, block] of blocks.entries()) {
    const { language, text, line } = block;
    const next = blocks[index + 1];
    if (language === 'yaml') writeFileSync(join(cwd, text.slice('# '.length, text.indexOf('\n'))), text);
    else if (language === 'console') {
      for (const step of text.split(/^\$ /m).slice(1)) {
        const [command = '', ...output] = step.split('\n');
        await prints(command, output.join('\n'), line);
      }
    } else if (language === 'sh' && next?.language === 'text') await prints(text, next.text, line);
    else if (language === 'sh') await outputOf('bash', ['-eo', 'pipefail', '-c', text], optionsFor(text));
    await after?.(block);
  }
}
