import { gistOf, remarkOn, type ImportView, type MemberView, type StackView, type Views } from '../topology/view.ts';
import { paint, widthOf, wrap, type Span } from '../terminal.ts';
import { ageOf, ownMessage, partsOf, signOf, verdictOf, type Part } from './signs.ts';

// These keep the tree to a screen. -o json has everything.
const MOST_OWN_PARTS = 12;
const MOST_UPSTREAM_PARTS = 3;
const MOST_STACKS = 5;
const MOST_NESTED = 3;

interface Branch {
  line: Span[];
  note?: string | undefined;
  children: Branch[];
}

/** A Stack's parts, and beneath them the Stacks that it waits for. Messages in `told` are shown elsewhere. */
export function treeLines(root: StackView, views: Views, told: ReadonlySet<string>): Span[][] {
  const expanded = new Set<string>();

  const stackBranch = (view: StackView, onTrail: boolean): Branch => {
    const age = ageOf(view.since);
    const line = [
      signOf(view.state),
      ' ',
      paint('bold', `Stack ${view.key}`),
      '  ',
      verdictOf(view),
      paint('dim', age && ` for ${age}`),
    ];
    if (expanded.has(view.key)) return { line: [...line, paint('dim', ', see above')], children: [] };
    if (!onTrail || expanded.size >= MOST_STACKS) return { line, children: [] };
    expanded.add(view.key);
    const all = partsOf(view);
    const shown =
      view === root ? mostTelling(all, MOST_OWN_PARTS) : mostTelling(all.filter(ownMessage), MOST_UPSTREAM_PARTS);
    const children = shown.map((part) => partBranch(part, view));
    const rest = view === root ? all.filter((part) => !shown.includes(part)) : [];
    if (rest.length > 0) children.push({ line: [paint('dim', `… and ${tally(rest)}`)], children: [] });
    return { line, children };
  };

  const partBranch = (part: Part, owner: StackView): Branch => {
    const { state, noun, name } = part;
    const message = ownMessage(part);
    const verdict = message !== undefined || state === 'Excluded' ? ['  ', verdictOf(part)] : [];
    const detail = part.heldBy ? gistOf(part) : detailOf(part);
    const { producer, nested = [] } = part as Partial<ImportView & MemberView>;
    const beneath = [...(producer === undefined ? [] : [producer]), ...nested]
      .flatMap((key) => views(key) ?? [])
      .filter((view) => view.state !== 'Ready')
      .slice(0, MOST_NESTED);
    const explained = beneath.length > 0 || [...told].some((text) => text.startsWith(part.message.split('…')[0] ?? ''));
    return {
      line: [signOf(state), ` ${noun} ${name}`, ...verdict, paint('dim', detail && `  ${detail}`)],
      note: explained ? undefined : message,
      children: beneath.map((view) =>
        stackBranch(view, owner.waitsFor.includes(view.key) || owner.reason === 'ImportCycle'),
      ),
    };
  };

  return draw(stackBranch(root, true), '', '');
}

/** Failures first, then waits with a cause of their own, but in the order of the spec. */
function mostTelling(parts: Part[], most: number): Part[] {
  const weight = (part: Part): number =>
    part.state === 'Failed' ? 0 : ownMessage(part) ? 1 : part.state === 'Waiting' ? 2 : 3;
  const chosen = new Set(parts.toSorted((a, b) => weight(a) - weight(b)).slice(0, most));
  return parts.filter((part) => chosen.has(part));
}

function tally(parts: Part[]): string {
  return [...Map.groupBy(parts, ({ state }) => state)]
    .map(([state, { length }]) => `${length} more ${state}`)
    .join(', ');
}

function detailOf(part: Part): string {
  const {
    output,
    optional,
    origin,
    permitted = true,
    objects = [],
    objectCount = 0,
  } = part as Partial<ImportView & MemberView>;
  if (output === undefined) return objectCount > 1 ? `${objects[0]} and ${objectCount - 1} more` : (objects[0] ?? '');
  const remark = part.state === 'Ready' && origin === 'hidden' ? undefined : remarkOn({ origin, permitted });
  return [`Output ${output}`, optional && 'optional', remark].filter(Boolean).join(', ');
}

function draw({ line, note, children }: Branch, lead: string, margin: string): Span[][] {
  const hanging = paint('dim', `${margin}${children.length > 0 ? '│' : ' '} `);
  return [
    ...wrap([paint('dim', lead), ...line], hanging, widthOf()),
    ...(note === undefined ? [] : wrap([hanging, note], hanging, widthOf())),
    ...children.flatMap((child, index) =>
      index === children.length - 1
        ? draw(child, `${margin}└─ `, `${margin}   `)
        : draw(child, `${margin}├─ `, `${margin}│  `),
    ),
  ];
}
