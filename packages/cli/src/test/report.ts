import { counted, paint, printable, printLine } from '../terminal.ts';
import type { TestResult } from './run-test.ts';

/** A test file, and what came of its tests or why it could not be read. */
export interface FileResult {
  file: string;
  tests: TestResult[];
  error?: string;
}

export const hasFailed = ({ failures }: TestResult): boolean => failures.length > 0;

function linesOf({ name, failures, notes }: TestResult): string[] {
  return [
    ...failures.flatMap(({ file, line, summary, details }) => [
      `${file}:${line}: ${name}`,
      `  ${summary}`,
      ...details.map((detail) => `    ${detail}`),
    ]),
    ...notes.map((note) => `  note: ${note}`),
  ];
}

export function printFile({ file, tests, error }: FileResult): void {
  const passed = error === undefined && !tests.some(hasFailed);
  printLine([
    passed ? paint('green', 'ok  ') : paint('red', 'FAIL'),
    ` ${file}`,
    error ? '' : ` (${counted(tests.length, 'test')})`,
  ]);
  for (const line of tests.filter(hasFailed).flatMap(linesOf)) {
    printLine([line.startsWith(' ') ? line : paint('bold', line)]);
  }
}

export function printSummary(results: FileResult[]): void {
  const tests = results.flatMap((result) => result.tests);
  const failed = tests.filter(hasFailed).length;
  const unread = results.filter(({ error }) => error !== undefined).length;
  const summary = `${tests.length - failed} passed, ${failed} failed${unread > 0 ? `, ${counted(unread, 'file')} could not be read` : ''}.`;
  printLine([paint(failed + unread > 0 ? 'red' : 'green', summary)]);
}

/** XML has no way to write control characters, lone surrogates or U+FFFE and U+FFFF. */
function escape(text: string): string {
  const legal = printable(text.toWellFormed()).replaceAll(/[\ufffe\uffff]/g, '\ufffd');
  return legal.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
}

function element(name: string, attributes: Record<string, string | number>, content = ''): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escape(String(value))}"`);
  return `<${name}${written.join('')}${content === '' ? '/>' : `>${content}</${name}>`}\n`;
}

function testCase(test: TestResult): string {
  const {
    name,
    file,
    line,
    seconds,
    failures: [first],
  } = test;
  const failure = first && element('failure', { message: first.summary }, linesOf(test).map(escape).join('\n'));
  return element('testcase', { name, classname: file, file, line, time: seconds.toFixed(3) }, failure);
}

function countsOf(results: FileResult[]): Record<string, number> {
  const tests = results.flatMap((result) => result.tests);
  const errors = results.filter(({ error }) => error !== undefined).length;
  return { tests: tests.length + errors, failures: tests.filter(hasFailed).length, errors };
}

/** A file that cannot be read is a test with an error, so that a report never looks clean when the run was not. */
export function junitOf(results: FileResult[]): string {
  const suites = results.map((result) => {
    const { file, tests, error } = result;
    const unread =
      error && element('testcase', { name: file, classname: file, file }, element('error', { message: error }));
    return element('testsuite', { name: file, ...countsOf([result]) }, `\n${unread ?? tests.map(testCase).join('')}`);
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', countsOf(results), `\n${suites.join('')}`)}`;
}
