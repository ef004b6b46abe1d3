import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { codeBlocksOf, readPage } from '../docs/markdown.ts';
import { eventually, expect, test } from '../support/harness.ts';
import { outputOf, run } from '../../tools/cluster/run.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

const words = (text: string): string => text.trim().replaceAll(/\s+/g, ' ');

// A YAML block is saved under the name in its first line. Commands that show their output only look, so they are
// repeated until they print it. "…" stands for any text.
test('the tutorial does what it says, typed as written', async ({ scene }) => {
  const cwd = temporaryFolder();
  const PATH = [dirname(scene.program), process.env.PATH].join(delimiter);
  const options = { cwd, env: { ...scene.cluster.env, PATH } };
  const blocks = codeBlocksOf(readPage('docs/tutorial.md')).filter(({ text }) => !text.includes('./dev '));
  expect(blocks.map(({ language }) => language)).toEqual(expect.arrayContaining(['yaml', 'sh', 'text']));

  for (const [index, { language, text, line }] of blocks.entries()) {
    const next = blocks[index + 1];
    if (language === 'yaml') writeFileSync(join(cwd, text.slice('# '.length, text.indexOf('\n'))), text);
    if (language !== 'sh') continue;
    if (next?.language !== 'text') {
      await outputOf('bash', ['-eo', 'pipefail', '-c', text], options);
      continue;
    }
    await eventually(async () => {
      const { stdout } = await run('bash', ['-c', `exec 2>&1\n${text}`], options);
      for (const part of next.text.split('…')) expect(words(stdout), `line ${line}:\n${stdout}`).toContain(words(part));
    });
  }
});
