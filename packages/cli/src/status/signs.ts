import type { PartNoun } from '@stackwire/api';
import { gistOf, type PartView, type StackView } from '../topology/view.ts';
import { paint, type Span, type Style } from '../terminal.ts';

type State = PartView['state'];

const SIGNS: Record<State, [sign: string, style: Style]> = {
  Ready: ['✓', 'green'],
  Waiting: ['●', 'yellow'],
  Failed: ['✗', 'red'],
  Excluded: ['-', 'dim'],
  Unknown: ['?', 'dim'],
};

export const signOf = (state: State): Span => paint(SIGNS[state][1], SIGNS[state][0]);
export const inColourOf = (state: State, text: string): Span => paint(SIGNS[state][1], text);

/** `Ready`, or why not. */
export function verdictOf({ state, reason }: Pick<PartView, 'state' | 'reason'>): Span {
  return inColourOf(state, state === 'Ready' ? state : reason || state);
}

export interface Part extends PartView {
  noun: PartNoun;
}

export function partsOf({ imports, resources, checks, outputs }: StackView): Part[] {
  const called = (noun: Part['noun'], parts: PartView[]): Part[] => parts.map((part) => ({ ...part, noun }));
  return [
    ...called('import', imports),
    ...called('resource', resources),
    ...called('check', checks),
    ...called('output', outputs),
  ];
}

/** A part's own message, without its name. Undefined if it only waits behind another part. */
export function ownMessage(part: PartView): string | undefined {
  return part.message === '' || part.heldBy ? undefined : gistOf(part);
}

/** As kubectl gives an age: `45s`, `12m`, `5h`, `3d`. */
export function ageOf(since: string | undefined): string {
  const seconds = Math.max(0, (Date.now() - Date.parse(since ?? '')) / 1000);
  if (Number.isNaN(seconds)) return '';
  const units = [
    ['d', 86_400],
    ['h', 3600],
    ['m', 60],
  ] as const;
  const [unit, length] = units.find(([, size]) => seconds >= 2 * size) ?? ['s', 1];
  return `${Math.floor(seconds / length)}${unit}`;
}
