import { globSync, readFileSync } from 'node:fs';
import { inRepository, ROOT } from '../../tools/cluster/repository.ts';

export interface CodeBlock {
  language: string;
  text: string;
  line: number;
}

const FENCED = /^( *)```(\w*).*\n([^]*?)^\1```$/gm;

/** Every page of the manual, from the root of the repository. */
export const PAGES = globSync(['*.md', '{docs,examples}/**/*.md'], { cwd: ROOT }).toSorted();

export function readPage(page: string): string {
  return readFileSync(inRepository(page), 'utf8');
}

export function codeBlocksOf(markdown: string): CodeBlock[] {
  return [...markdown.matchAll(FENCED)].map(({ 1: indent, 2: language = '', 3: text = '', index }) => ({
    language,
    text: text.replaceAll(new RegExp(`^${indent}`, 'gm'), ''),
    line: markdown.slice(0, index).split('\n').length,
  }));
}

/** The targets of links and images that stay inside the repository. */
export function relativeLinksOf(markdown: string): string[] {
  const prose = markdown.replaceAll(FENCED, '').replaceAll(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, target = '']) => target)
    .filter((target) => !/^[a-z]+:/.test(target));
}

/** The anchors that GitHub gives a page's headings. */
export function anchorsOf(markdown: string): string[] {
  return [...markdown.replaceAll(FENCED, '').matchAll(/^#+ (.*)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
