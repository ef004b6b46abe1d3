import { rootCauses, type RootCause, type StackView, type Views } from '../topology/view.ts';
import { paint, printLine, printWrapped } from '../terminal.ts';
import { verdictOf } from './signs.ts';
import { treeLines } from './tree.ts';

const MOST_CAUSES = 3;
const MOST_STEPS = 6;

/** The tree, the root causes, and what to do about each. */
export function printReport(view: StackView, views: Views): void {
  const causes = rootCauses(view.key, views, MOST_CAUSES + 1);
  const shown = causes.slice(0, MOST_CAUSES);
  for (const line of treeLines(view, views, new Set(shown.map(({ message }) => message)))) printLine(line);
  printNotices(view);
  for (const cause of shown) printCause(cause, views);
  if (causes.length === shown.length) return;
  printLine();
  printLine([paint('dim', 'There are more root causes: -o yaml lists them.')]);
}

export function printNotices({ notices }: StackView): void {
  if (notices.length > 0) printLine();
  for (const { type, message } of notices) printWrapped([paint('yellow', `${type}:`), ` ${message}`]);
}

function printCause({ stack, reason, message, advice, command, path }: RootCause, views: Views): void {
  const state = views(stack)?.state ?? 'Unknown';
  printLine();
  printWrapped([paint('bold', 'Root cause:'), ' ', verdictOf({ state, reason }), ` in Stack ${stack}`]);
  if (path.length > 2) printWrapped([paint('dim', `  ${shortened(path).join(' → ')}`)]);
  printWrapped([`  ${message}`]);
  printWrapped([paint('bold', 'What to do:'), ` ${advice}`]);
  // Left whole, so that it can be copied.
  if (command !== undefined) printLine([paint('cyan', `  ${command}`)]);
}

function shortened(path: string[]): string[] {
  if (path.length <= MOST_STEPS) return path;
  return [...path.slice(0, 2), `(${path.length - 4} more)`, ...path.slice(-2)];
}
