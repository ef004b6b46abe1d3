import { keyOf } from '@stackwire/api';
import { describeRef, type ObjectRef } from '@stackwire/api/kubernetes';
import { canonicalJson, sameJson, stringifyJson, Unknown, UNKNOWN_TEXT, type Json } from '@stackwire/expr/json';
import { diffArrays } from 'diff';
import { MASK } from '../mask.ts';
import { columnsOf, counted, paint, printLine, printWrapped, widthOf, type Span, type Style } from '../terminal.ts';
import type { ChangeSet, Refusal, StackChange } from './change-set.ts';
import type { FieldChange, ObjectChange } from './fields.ts';

const ACTIONS: Record<ObjectChange['action'], [sign: string, style: Style, remark?: string]> = {
  create: ['+', 'green'],
  update: ['~', 'yellow'],
  replace: ['±', 'red', 'deleted and created again'],
  delete: ['-', 'red', 'deleted'],
  release: ['~', 'yellow', 'its patch is removed'],
  retain: ['=', 'cyan', 'left as it is, and no longer managed'],
  unchanged: ['=', 'dim'],
};

const FIELD = '      ';
/** Texts that differ in more lines than this are shown whole, since comparing them costs the square of it. */
const MOST_CHANGED_LINES = 2000;

export function printChangeSet(set: ChangeSet): void {
  if (set.files.length > 0) {
    printLine([paint('bold', 'In the files')]);
    for (const change of set.files) printChange(change);
    printLine();
  }
  for (const alike of Map.groupBy(set.stacks, likenessOf).values()) printStacks(alike);
  for (const { output, importers, more } of set.unseen) {
    const who = [...importers, ...(more > 0 ? [`${more} more`] : [])].join(', ');
    printWrapped([
      paint('yellow', 'Not seen:'),
      ` Output ${output} is also imported by ${who}, which you may not read.`,
    ]);
  }
  if (set.unseen.length > 0) printLine();
  printSummary(set);
}

function verdictOf({ breaks, ready, wasReady, exists, deleted, changes, unknown, complete }: StackChange): Span {
  if (deleted) return paint('red', 'would be deleted');
  if (breaks) return paint('red', 'would break');
  if (ready === null && changes.length === 0) return paint('dim', 'not run');
  if (ready === false) return paint('yellow', exists ? 'would still not be Ready' : 'would wait');
  if (!exists) return paint('green', 'would be created');
  if (ready && !wasReady) return paint('green', 'would become Ready');
  if (changes.length > 0) return paint('yellow', 'would change');
  return complete && unknown.length === 0 ? paint('dim', 'no changes') : paint('cyan', 'unknown');
}

/** The same text for Stacks that change alike, whatever their objects are named and wherever they are. */
function likenessOf({ stack, changes, unknown, ...rest }: StackChange): string {
  if (changes.length === 0 || unknown.length > 0) return stack;
  return canonicalJson([rest, changes.map((change) => ({ ...change, name: '', namespace: '' }))]);
}

/** Stacks that change alike are shown once, each change with all the objects that get it. */
function printStacks(alike: StackChange[]): void {
  const stack = alike[0]!;
  const place = stack.inFiles ? '' : stack.exists ? ' (downstream)' : ' (nested)';
  const names = `${alike.length > 1 ? `${alike.length} Stacks` : 'Stack'} ${alike.map((each) => each.stack).join(', ')}`;
  printWrapped([paint('bold', names), `${place}: `, verdictOf(stack)]);
  if (stack.reason) {
    printWrapped(['  ', paint(stack.breaks ? 'red' : 'yellow', `! ${stack.reason}:`), ` ${stack.message}`], '    ');
  }
  for (const [at, change] of stack.changes.entries()) {
    printChange(
      change,
      alike.map(({ changes }) => changes[at]!),
    );
  }
  for (const ref of stack.unknown) {
    printWrapped(['  ', paint('cyan', `? ${describeRef(ref)}`), paint('dim', ' (unknown)')], '    ');
  }
  for (const note of stack.notes) printWrapped(['  ', paint('cyan', 'note:'), ` ${note}`], '    ');
  printLine();
}

function printChange(change: ObjectChange | Refusal, objects: ObjectRef[] = [change]): void {
  if (change.action === 'refuse') {
    return printWrapped(['  ', paint('red', `! ${describeRef(change)}:`), ` ${change.message}`], '    ');
  }
  const [sign, style, remark] = ACTIONS[change.action];
  const asides = [change.member && `resource ${change.member}`, remark].filter(Boolean).join(', ');
  printWrapped(
    [
      '  ',
      paint(style, `${sign} ${change.kind} ${objects.map((ref) => keyOf({ metadata: ref })).join(', ')}`),
      paint('dim', asides && ` (${asides})`),
    ],
    '    ',
  );
  for (const field of change.fields) printField(field);
}

const show = (value: Json): string =>
  value === MASK ? MASK : sameJson(value, new Unknown()) ? UNKNOWN_TEXT : stringifyJson(value);
const isLong = (value: Json | undefined): boolean => typeof value === 'string' && value.trimEnd().includes('\n');

function printField({ field, before, after }: FieldChange): void {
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

function printSummary({ files, stacks, breaks, complete }: ChangeSet): void {
  const changes = [...files, ...stacks.flatMap((stack) => stack.changes)];
  const tally = (verb: string, ...actions: string[]): string[] => {
    const count = changes.filter(({ action }) => actions.includes(action)).length;
    return count > 0 ? [`${count} to ${verb}`] : [];
  };
  const gone = stacks.filter(({ deleted }) => deleted).length;
  const counts = [
    ...tally('create', 'create'),
    ...tally('update', 'update', 'release'),
    ...tally('replace', 'replace'),
    ...tally('delete', 'delete'),
    ...tally('leave behind', 'retain'),
    ...(gone > 0 ? [`${counted(gone, 'Stack')} to tear down`] : []),
  ];
  const broken = stacks.filter((stack) => stack.breaks).map(({ stack }) => stack);
  const verdict =
    broken.length > 0
      ? `${counted(broken.length, 'Stack')} would break: ${broken.join(', ')}.`
      : 'The files would be refused.';
  printWrapped([
    paint('bold', 'Plan:'),
    ...(counts.length > 0 || complete ? [` ${counts.join(', ') || 'no changes'}.`] : [' nothing is known to change.']),
    ...(breaks ? [' ', paint('red', verdict)] : []),
  ]);
  if (!complete) printWrapped([paint('yellow', 'The plan is incomplete:'), ' not all could be read or tried.']);
}
