import { PassThrough } from 'node:stream';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { columnsOf, formatLine, paint, printable, textOf, wrap } from './terminal.ts';

const pipe = new PassThrough();
const terminal = Object.assign(new PassThrough(), { isTTY: true });
beforeEach(() => void vi.stubEnv('FORCE_COLOR', undefined).stubEnv('NO_COLOR', undefined));
afterEach(() => vi.unstubAllEnvs());

test('nothing that a terminal would obey is left in a line', () => {
  expect(formatLine(['a\u001b[2J\r\n', paint('red', '\u009b\u202e')], pipe)).toBe('a\\u001b[2J\\r\\n\\u009b\\u202e');
});

test('escaped JSON reads back the same', () => {
  const value = { text: 'a\u007f\u0085\u2028\u202e\n' };
  expect(JSON.parse(printable(JSON.stringify(value, null, 2), '\n'))).toEqual(value);
});

test('a terminal gets colour unless NO_COLOR is set', () => {
  expect(formatLine([paint('red', 'x')], terminal)).toBe('\u001b[31mx\u001b[39m');
  vi.stubEnv('NO_COLOR', '1').stubEnv('FORCE_COLOR', '1');
  expect(formatLine([paint('red', 'x')], terminal)).toBe('x');
});

test('width is counted in the columns that are printed', () => {
  expect(['日本', 'e\u0301', '👩‍👩‍👧', paint('red', '\u001b[2J')].map(columnsOf)).toEqual([4, 1, 2, 9]);
  expect(wrap(['日本語 '.repeat(4).trim()], '', 20)).toHaveLength(2);
});

test('a long line breaks at spaces and keeps its words whole', () => {
  const lines = wrap(['one two three four ', paint('red', 'five six a-very-long-word-that-cannot-fit end')], '  ', 24);
  expect(lines.map((line) => line.map(textOf).join('').trimEnd())).toEqual([
    'one two three four five',
    '  six',
    '  a-very-long-word-that-cannot-fit',
    '  end',
  ]);
});
