// A layered layout whose cost follows the size of the graph, so that it can run again at each change.
import { rank, type Link } from '../../topology/ranks.ts';

export const CARD = { width: 212, height: 64 };
const COLUMN_STEP = CARD.width + 58;
const ROW_GAP = 30;
const GROUP_GAP = 52;
/** A taller column folds into several. */
const MOST_ROWS = 30;
/** Beyond this many lanes in one group, long edges run straight, beneath the cards. */
const MOST_LANES = 300;
const SWEEPS = 4;

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  /** The middle of each card's left side. */
  places: Map<string, Point>;
  /** For a link that skips columns, where it enters each of them. */
  lanes: Map<Link, Point[]>;
  /** Some edges had no room of their own, and cross cards. */
  crowded: boolean;
}

/** A card, or the room that a long edge takes in a column. */
interface Slot extends Point {
  height: number;
  left: Slot[];
  right: Slot[];
}

interface Block {
  slots: Slot[];
  width: number;
  height: number;
}

/** Producers go left of their importers. Groups that share no edge are packed to about the given width over height. */
export function layOut(ids: string[], links: Link[], aspect: number): Layout {
  const layout: Layout = { places: new Map(), lanes: new Map(), crowded: false };
  const blocks = groupsOf(ids, links).map((group) => arrange(group.ids, group.links, layout));
  pack(blocks, aspect);
  return layout;
}

function groupsOf(ids: string[], links: Link[]): { ids: string[]; links: Link[] }[] {
  const leaving = Map.groupBy(links, ({ from }) => from);
  const entering = Map.groupBy(links, ({ to }) => to);
  const ungrouped = new Set(ids);
  const groups = [];
  for (const first of ungrouped) {
    const members = new Set([first]);
    for (const id of members) {
      ungrouped.delete(id);
      for (const { to } of leaving.get(id) ?? []) members.add(to);
      for (const { from } of entering.get(id) ?? []) members.add(from);
    }
    groups.push({ ids: [...members].sort(), links: [...members].flatMap((id) => leaving.get(id) ?? []) });
  }
  return groups.sort((a, b) => b.ids.length - a.ids.length);
}

function arrange(ids: string[], links: Link[], layout: Layout): Block {
  const ranks = rank(ids, links);
  const columns: Slot[][] = [];
  const add = (column: number, height: number): Slot => {
    const slot = { x: 0, y: 0, height, left: [], right: [] };
    (columns[column] ??= []).push(slot);
    return slot;
  };
  const cards = new Map(ids.map((id) => [id, add(ranks.get(id) ?? 0, CARD.height)]));
  const skipped = ({ from, to }: Link): number => (ranks.get(to) ?? 0) - (ranks.get(from) ?? 0) - 1;
  const folds = columns.some((column) => column.length > MOST_ROWS);
  const routes = !folds && links.reduce((sum, link) => sum + Math.max(0, skipped(link)), 0) <= MOST_LANES;
  layout.crowded ||= !routes;
  for (const link of links.filter((link) => skipped(link) >= 0)) {
    const first = (ranks.get(link.from) ?? 0) + 1;
    const lanes = Array.from({ length: routes ? skipped(link) : 0 }, (_, index) => add(first + index, 0));
    layout.lanes.set(link, lanes);
    const chain = [cards.get(link.from), ...lanes, cards.get(link.to)].filter((slot) => slot !== undefined);
    chain.reduce((left, right) => {
      left.right.push(right);
      right.left.push(left);
      return right;
    });
  }
  for (const [id, card] of cards) layout.places.set(id, card);
  const filled = columns.filter(Boolean);
  untangle(filled);
  return spread(filled, folds);
}

/** Moves each slot level with its neighbours on one side, then on the other, which undoes most crossings. */
function untangle(columns: Slot[][]): void {
  for (const column of columns) stack(column);
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const side = sweep % 2 === 0 ? 'right' : 'left';
    for (const column of side === 'left' ? columns : columns.toReversed()) {
      for (const slot of column) {
        const neighbours = sweep === SWEEPS ? [...slot.left, ...slot.right] : slot[side];
        if (neighbours.length > 0) slot.y = neighbours.reduce((sum, { y }) => sum + y, 0) / neighbours.length;
      }
      stack(column.sort((a, b) => a.y - b.y));
    }
  }
}

/** Parts the slots of a column, keeping their order and moving them as little as can be. */
function stack(column: Slot[]): void {
  const runs: { start: number; count: number; shift: number }[] = [];
  let bottom = 0;
  const offsets = column.map(({ height }) => (bottom += height + ROW_GAP) - height / 2);
  for (const [index, { y }] of column.entries()) {
    const run = { start: index, count: 1, shift: y - (offsets[index] ?? 0) };
    for (let above = runs.at(-1); above && above.shift > run.shift; above = runs.at(-1)) {
      run.shift = (run.shift * run.count + above.shift * above.count) / (run.count + above.count);
      run.count += above.count;
      run.start = above.start;
      runs.pop();
    }
    runs.push(run);
  }
  for (const { start, count, shift } of runs) {
    for (const [index, slot] of column.slice(start, start + count).entries()) {
      slot.y = shift + (offsets[start + index] ?? 0);
    }
  }
}

function spread(columns: Slot[][], folds: boolean): Block {
  const slots = columns.flat();
  const rows = folds ? Math.max(MOST_ROWS / 2, Math.ceil(Math.sqrt(slots.length * 2.5))) : Infinity;
  let x = 0;
  for (const column of columns) {
    const perFold = Math.ceil(column.length / Math.max(1, Math.ceil(column.length / rows)));
    for (const [index, slot] of column.entries()) {
      slot.x = x + Math.floor(index / perFold) * COLUMN_STEP;
      if (folds) slot.y = ((index % perFold) - perFold / 2) * (CARD.height + ROW_GAP);
    }
    x += Math.ceil(column.length / perFold) * COLUMN_STEP;
  }
  const top = slots.reduce((least, { y, height }) => Math.min(least, y - height / 2), Infinity);
  for (const slot of slots) slot.y -= top;
  return { slots, width: x, height: slots.reduce((most, { y, height }) => Math.max(most, y + height / 2), 0) };
}

function pack(blocks: Block[], aspect: number): void {
  const area = blocks.reduce((sum, { width, height }) => sum + width * (height + GROUP_GAP), 0);
  const limit = blocks.reduce((most, { width }) => Math.max(most, width), Math.sqrt(area * aspect));
  let [x, y, shelfHeight] = [0, 0, 0];
  for (const { slots, width, height } of blocks) {
    if (x + width > limit) [x, y, shelfHeight] = [0, y + shelfHeight + GROUP_GAP, 0];
    for (const slot of slots) {
      slot.x += x;
      slot.y = Math.round(slot.y + y);
    }
    x += width;
    shelfHeight = Math.max(shelfHeight, height);
  }
}
