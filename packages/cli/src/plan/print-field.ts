import { diffArrays } from 'diff';
import { sameJson, stringifyJson, Unknown, UNKNOWN_TEXT, type Json } from '@stackwire/expr/json';
import { MASK } from '../mask.ts';
import { columnsOf, paint, printLine, widthOf } from '../terminal.ts';
import type { FieldChange } from './fields.ts';

const FIELD = '      ';
/** Texts that differ in more lines than this are shown whole, since comparing them costs the square of it. */
const MOST_CHANGED_LINES = 2000;

const show = (value: Json): string =>
  value === MASK ? MASK : sameJson(value, new Unknown()) ? UNKNOWN_TEXT : stringifyJson(value);
const isLong = (value: Json | undefined): boolean => typeof value === 'string' && value.trimEnd().includes('\n');

export function printField({ field, before, after }: FieldChange): void {
  if ((isLong(before) || isLong(after)) && [before, after].every((value) => typeof (value ?? '') === 'string')) {
    return printText(field, before as string | undefined, after as string | undefined);
  }
  if (before === undefined) return printLine([FIELD, paint('green', '+ '), `${field}: ${show(after ?? null)}`]);
  if (after === undefined) return printLine([FIELD, paint('red', '- '), `${field}: ${show(before)}`]);
  const [was, is] = [show(before), show(after)];
  const heading = [FIELD, paint('yellow', '~ '), `${field}:`];
  if (columnsOf(`${FIELD}~ ${field}: ${was} -> ${is}`) <= widthOf()) {
    return printLine([...heading, ' ', paint('red', was), ' -> ', paint('green', is)]);
  }
  printLine(heading);
  printLine([FIELD, '    ', paint('red', `- ${was}`)]);
  printLine([FIELD, '    ', paint('green', `+ ${is}`)]);
}

/** Of a text of several lines, such as a configuration file, only the lines that change and their neighbours. */
function printText(field: string, before: string | undefined, after: string | undefined): void {
  const linesOf = (text: string | undefined): string[] => text?.split('\n') ?? [];
  const [was, is] =
    before === undefined || after === undefined
      ? [linesOf(before?.trimEnd()), linesOf(after?.trimEnd())]
      : [linesOf(before), linesOf(after)];
  const parts = diffArrays(was, is, { maxEditLength: MOST_CHANGED_LINES }) ?? [
    { removed: true, added: false, value: was },
    { removed: false, added: true, value: is },
  ];
  const sign =
    before === undefined ? paint('green', '+ ') : after === undefined ? paint('red', '- ') : paint('yellow', '~ ');
  printLine([FIELD, sign, `${field}:`]);
  for (const [index, { added, removed, value }] of parts.entries()) {
    const [style, mark] = added
      ? (['green', '+'] as const)
      : removed
        ? (['red', '-'] as const)
        : (['dim', ' '] as const);
    const lines = added || removed ? value : context(value, index > 0, index < parts.length - 1);
    for (const line of lines) {
      printLine([FIELD, '    ', paint(style, `${mark} ${line.replaceAll('\t', '  ')}`.trimEnd())]);
    }
  }
}

function context(lines: string[], afterChange: boolean, beforeChange: boolean): string[] {
  const [head, tail] = [afterChange ? lines.slice(0, 1) : [], beforeChange ? lines.slice(-1) : []];
  return lines.length <= head.length + tail.length + 1 ? lines : [...head, '…', ...tail];
}
