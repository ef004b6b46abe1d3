import { captionOf, type DiagramNode } from '../../topology/diagram.ts';
import {
  gistOf,
  remarkOn,
  rootCauses,
  type ImportView,
  type MemberView,
  type PartView,
  type RootCause,
  type StackView,
} from '../../topology/view.ts';
import type { OutputView } from '../protocol.ts';
import { element, mark, withData } from './dom.ts';
import type { Model } from './model.ts';
import { worstFirst } from './overview.ts';
import { advice, message, section, stackLink, stackRow } from './pieces.ts';

const MOST_CAUSES = 10;
const MOST_STEPS = 6;

/** The panel for the selected node. */
export function details(node: DiagramNode, model: Model): HTMLElement[] {
  const view = model.stacks.get(node.id);
  const importers = new Set(
    model.diagram.edges.flatMap(({ from, to, kind }) =>
      from === node.id && kind === 'import' ? (model.stacks.get(to) ?? []) : [],
    ),
  );
  const actions = element(
    'div.actions',
    withData(element('button.plain', '← Overview'), { select: '' }),
    withData(element('button.plain', 'Show only its lineage'), { lineage: node.id }),
  );
  return [
    actions,
    ...(view ? stackDetails(view, model) : outputDetails(node, model)),
    ...section('Imported by', worstFirst([...importers]), stackRow),
  ];
}

function outputDetails(node: DiagramNode, model: Model): HTMLElement[] {
  const output = node.origin === 'remote' ? undefined : model.outputs.get(`${node.namespace}/${node.name}`);
  const heading = element(
    'div.heading',
    element('p.quiet', node.namespace),
    element('h2', node.name),
    element('p', captionOf(node)),
  );
  return [heading, element('section', output && contents(output))];
}

function stackDetails(view: StackView, model: Model): HTMLElement[] {
  const causes = rootCauses(view.key, (key) => model.stacks.get(key), MOST_CAUSES);
  return [
    heading(view),
    ...view.notices.map(({ type, message: text }) => element('p.notice', element('strong', type), message(text))),
    ...section(causes.length === 1 ? 'Root cause' : 'Root causes', causes, (cause) => causeCard(cause, model)),
    ...section('Imports', view.imports, (entry) => importRow(entry, model)),
    ...section('Members', view.resources, (member) => memberRow(member, model)),
    ...section('Checks', view.checks, (check) => partRow(check)),
    ...section('Outputs', view.outputs, (part) => {
      const output = model.outputs.get(`${view.namespace}/${part.name}`);
      return partRow(part, output && contents(output));
    }),
  ];
}

function heading({
  namespace,
  name,
  state,
  reason,
  since,
  serviceAccountName,
  template,
  parent,
}: StackView): HTMLElement {
  const fact = (term: string, value: string | HTMLElement | undefined): HTMLElement[] =>
    value === undefined ? [] : [element('dt', term), element('dd', value)];
  const verdict = withData(element('span.pill', mark(state), state === 'Ready' ? state : reason), { state });
  const when = since && new Date(since).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return element(
    'div.heading',
    element('p.quiet', namespace),
    element('div.title', element('h2', name), verdict),
    element(
      'dl.facts',
      fact(state === 'Ready' ? 'Ready since' : 'Not Ready since', when),
      fact('Runs as', serviceAccountName),
      fact('Template', template),
      fact('Nested in', parent && stackLink(parent)),
    ),
  );
}

function causeCard(cause: RootCause, model: Model): HTMLElement {
  const state = model.stacks.get(cause.stack)?.state ?? 'Unknown';
  const steps = cause.path.slice(1);
  const trail = steps.slice(-MOST_STEPS).map((key) => element('li', stackLink(key)));
  if (steps.length > MOST_STEPS) trail.unshift(element('li', `${steps.length - MOST_STEPS} more`));
  const card = element(
    'div.cause',
    element('span.title', mark(state), element('span.caption', cause.reason)),
    steps.length > 0 && element('ol.trail', trail),
    message(cause.message),
    advice(cause),
  );
  return withData(card, { state });
}

function partRow(part: PartView, ...more: (HTMLElement | false | undefined)[]): HTMLElement {
  const { name, state, reason } = part;
  const text = gistOf(part);
  const caption = (!part.heldBy && reason) || (state === 'Excluded' ? state : '');
  const title = element(
    'span.title',
    mark(state),
    element('span.key', name),
    state !== 'Ready' && element('span.caption', caption),
  );
  return withData(element('div.part', title, more, text !== '' && message(text)), { state });
}

function importRow(entry: ImportView, model: Model): HTMLElement {
  const { output, producer, optional } = entry;
  const remarks = [optional ? 'optional' : undefined, remarkOn(entry)].filter(Boolean).map((remark) => `, ${remark}`);
  const from = producer === undefined ? [] : [' from ', model.stacks.has(producer) ? stackLink(producer) : producer];
  // The controller may not tell a Stack why another's Output is missing. Where we can see why, the root cause says it.
  const explained = (model.stacks.get(producer ?? '')?.state ?? 'Ready') !== 'Ready';
  return partRow(
    explained ? { ...entry, message: '' } : entry,
    output !== undefined && element('span.quiet', `Output ${output}`, from, remarks),
  );
}

function memberRow(member: MemberView, model: Model): HTMLElement {
  const { objects, objectCount, nested } = member;
  const more = objectCount > objects.length ? ` and ${objectCount - objects.length} more` : '';
  const links = nested
    .filter((key) => model.stacks.has(key))
    .slice(0, MOST_STEPS)
    .map(stackLink);
  return partRow(member, objectCount > 0 && element('span.quiet', objects.join(', '), more), ...links);
}

function contents({ ready, values, valueCount, secretKeys, exportedTo }: OutputView): HTMLElement {
  const rows = [
    ...values.flatMap(([key, text]) => [element('dt', key), element('dd', text)]),
    ...secretKeys.flatMap((key) => [element('dt', key), element('dd.secret', 'secret')]),
  ];
  const notes = [
    valueCount > values.length && `${valueCount - values.length} more values.`,
    !ready && 'These are its last good values.',
    exportedTo.length > 0 ? `Exported to ${exportedTo.join(', ')}.` : 'Not exported.',
  ];
  return element(
    'div.contents',
    rows.length > 0 && element('dl.values', rows),
    element('span.quiet', notes.filter(Boolean).join(' ')),
  );
}
