import { splitKey, type Cause, type StackView } from '../../topology/view.ts';
import { element, mark, withData } from './dom.ts';

/** Longer lists end in a count. Search and the filters reach the rest. */
const MOST_ROWS = 200;

export function section<T>(title: string, items: T[], row: (item: T) => HTMLElement): HTMLElement[] {
  if (items.length === 0) return [];
  const rows = items.slice(0, MOST_ROWS).map((item) => element('li', row(item)));
  const more =
    items.length > MOST_ROWS && element('p.quiet', `and ${(items.length - MOST_ROWS).toLocaleString('en')} more`);
  const heading = element('h3', title, element('span.count', items.length.toLocaleString('en')));
  return [element('section', heading, element('ul', rows), more)];
}

export function stackLink(key: string): HTMLElement {
  return withData(element('button.link', key), { select: key });
}

export function stackName(key: string): HTMLElement {
  const [namespace, name] = splitKey(key);
  return element('span.key', element('span.quiet', `${namespace}/`), name);
}

export function stackRow({ key, state, reason }: StackView): HTMLElement {
  const caption = state !== 'Ready' && element('span.caption', reason);
  return withData(element('button.row', mark(state), stackName(key), caption), { select: key, state });
}

/** Messages put expressions between backticks. */
export function message(text: string): HTMLElement {
  const parts = text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? element('code', part) : part));
  return element('span.message', parts);
}

export function advice({ advice: words, command }: Cause): HTMLElement {
  return element('p.advice', words, command !== undefined && element('code.command', command));
}
