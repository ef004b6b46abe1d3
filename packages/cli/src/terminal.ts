import { styleText } from 'node:util';
import { stringWidth } from './deferred.cjs';

export type Style = 'red' | 'green' | 'yellow' | 'cyan' | 'bold' | 'dim';
/** Styles travel beside the text, never inside it, so all text can be escaped on its way out. */
export type Span = string | { style: Style; text: string };
type Stream = NodeJS.WriteStream;

export const paint = (style: Style, text: string): Span => ({ style, text });
export const textOf = (span: Span): string => (typeof span === 'string' ? span : span.text);

/** Control characters, and those that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const NARROWEST_TEXT = 20;

/** The text with whatever a terminal would obey written as an escape, which JSON reads back. `kept` are left alone. */
export function printable(text: string, kept = ''): string {
  return text.replace(UNPRINTABLE, (character) => {
    if (kept.includes(character)) return character;
    return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** The columns that a span takes once it is printed. */
export const columnsOf = (span: Span): number => stringWidth(printable(textOf(span)));

/** Columns of a terminal. A pipe or a file has no width, so its lines stay whole for `grep`. */
export function widthOf(stream: Stream = process.stdout): number {
  return (stream.isTTY && stream.columns) || Infinity;
}

export function formatLine(spans: readonly Span[], stream: Stream = process.stdout): string {
  // Left to Node, FORCE_COLOR would win over NO_COLOR.
  const format = (span: Span, text: string): string =>
    typeof span === 'string' || process.env.NO_COLOR ? text : styleText(span.style, text, { stream });
  return spans.map((span) => format(span, printable(textOf(span)))).join('');
}

export function printLine(spans: readonly Span[] = [], stream: Stream = process.stdout): void {
  stream.write(`${formatLine(spans, stream)}\n`);
}

/** Breaks at spaces to fit the width. Lines after the first start with `indent`. */
export function wrap(spans: readonly Span[], indent: Span, width: number): Span[][] {
  if (width === Infinity) return [[...spans]];
  const margin = columnsOf(indent);
  const limit = Math.max(width, margin + NARROWEST_TEXT);
  let line: Span[] = [];
  let used = 0;
  const lines = [line];
  for (const span of spans) {
    for (let word of printable(textOf(span)).match(/ *[^ ]+| +/g) ?? []) {
      if (used + stringWidth(word) > limit && used > margin) {
        lines.push((line = [indent]));
        [word, used] = [word.trimStart(), margin];
      }
      line.push(typeof span === 'string' ? word : paint(span.style, word));
      used += stringWidth(word);
    }
  }
  return lines;
}

export function printWrapped(spans: readonly Span[], indent: Span = '  ', stream: Stream = process.stdout): void {
  for (const line of wrap(spans, indent, widthOf(stream))) printLine(line, stream);
}

/** One line on standard error. */
export function complain(message: string, level: 'error' | 'warning' = 'error'): void {
  const label = paint(level === 'error' ? 'red' : 'yellow', `${level}:`);
  printLine([label, ` ${message.trim().replace(/\s*\n\s*/g, ' ')}`], process.stderr);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
