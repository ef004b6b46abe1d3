import { waitersOf, type StackView } from '../../topology/view.ts';
import { counted, element, mark, withData } from './dom.ts';
import type { Model } from './model.ts';
import { message, section, stackName, stackRow } from './pieces.ts';

export const STATE_ORDER = ['Failed', 'Waiting', 'Unknown', 'Ready'] as const;
const MOST_CAUSES = 8;

export function worstFirst(views: StackView[]): StackView[] {
  const weight = ({ state }: StackView): number => STATE_ORDER.indexOf(state);
  return views.toSorted((a, b) => weight(a) - weight(b) || (a.key < b.key ? -1 : 1));
}

/** The panel while nothing is selected: where to look first, then the Stacks that pass the filters. */
export function overview(model: Model, matches: StackView[]): HTMLElement[] {
  const unready = matches.filter(({ state }) => state !== 'Ready');
  const all = matches.length === model.stacks.size;
  const headline =
    matches.length === 0
      ? 'No Stacks'
      : unready.length === 0
        ? 'Everything is Ready'
        : `${counted(unready.length, 'Stack')} not Ready`;
  const scope = all
    ? counted(matches.length, 'Stack')
    : `${matches.length.toLocaleString('en')} of ${counted(model.stacks.size, 'Stack')}`;
  const namespaces = counted(new Set(matches.map(({ namespace }) => namespace)).size, 'namespace');
  const roots = rootsOf(unready, model);
  return [
    element('div.heading', element('h2', headline), element('p.quiet', `${scope} in ${namespaces}`)),
    ...section(
      roots.length > MOST_CAUSES ? 'Widest root causes' : 'Root causes',
      roots.slice(0, MOST_CAUSES),
      rootCard,
    ),
    ...section('Stacks', worstFirst(matches), stackRow),
  ];
}

interface Root {
  view: StackView;
  /** How many other Stacks wait for it. */
  held: number;
}

/** The Stacks at which the waits of these end, those that hold up the most first. */
function rootsOf(unready: StackView[], { stacks }: Model): Root[] {
  const involved = new Set(unready);
  for (const view of involved) for (const key of view.waitsFor) involved.add(stacks.get(key) ?? view);
  const waiters = waitersOf(stacks);
  const roots = worstFirst([...involved].filter(({ causes }) => causes.length > 0)).map((view) => {
    const held = new Set([view.key]);
    for (const on of held) for (const key of waiters(on)) held.add(key);
    return { view, held: held.size - 1 };
  });
  return roots.sort((a, b) => b.held - a.held);
}

function rootCard({ view: { key, state, reason, message: text }, held }: Root): HTMLElement {
  const title = element('span.title', mark(state), stackName(key), element('span.caption', reason));
  const reach = held > 0 && element('span.quiet', `Holds up ${counted(held, 'other Stack')}`);
  return withData(element('button.cause', title, message(text), reach), { select: key, state });
}
