import { columnsOf, printLine, textOf, type Span } from './terminal.ts';

/** A wider cell pushes only its own row out. */
const WIDEST_COLUMN = 40;

export function printColumns(rows: Span[][], indent = ''): void {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [at, cell] of row.entries()) {
      widths[at] = Math.max(widths[at] ?? 0, Math.min(columnsOf(cell), WIDEST_COLUMN));
    }
  }
  for (const row of rows) {
    const last = row.findLastIndex((cell) => textOf(cell) !== '');
    const padding = (cell: Span, at: number): string =>
      at < last && widths[at] ? ' '.repeat(2 + Math.max(0, widths[at] - columnsOf(cell))) : '';
    printLine([indent, ...row.flatMap((cell, at) => [cell, padding(cell, at)])]);
  }
}
