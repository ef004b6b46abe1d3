import { captionOf, reach, type Diagram, type DiagramEdge, type DiagramNode } from '../../topology/diagram.ts';
import { byId, element, fill, mark } from './dom.ts';
import { CARD, layOut, type Point } from './layout.ts';
import { Viewport } from './viewport.ts';
import { wirePath } from './wire.ts';

export type Direction = 'left' | 'right' | 'up' | 'down';

/** The drawn graph. Cards are kept between updates, and are laid out again only when the wiring changes. */
export class Canvas {
  readonly viewport = new Viewport(byId('canvas'), byId('world'));
  readonly #cards = new Map<string, { card: HTMLElement; drawn: string }>();
  #wires: SVGPathElement[] = [];
  #diagram: Diagram = { nodes: [], edges: [] };
  #places = new Map<string, Point>();
  #wiring = '';

  /** Nodes that are not among `matches` are there only because a match draws on them. */
  draw(diagram: Diagram, matches: ReadonlySet<string>, selected: string): void {
    this.#diagram = diagram;
    const wiring = JSON.stringify([diagram.nodes.map(({ id }) => id), diagram.edges.map(({ from, to }) => [from, to])]);
    if (wiring !== this.#wiring) this.#layOut();
    this.#wiring = wiring;

    const [above, below] = [reach(diagram, [selected], 'upstream'), reach(diagram, [selected], 'downstream')];
    const chosen = this.has(selected);
    byId('wires').classList.toggle('chosen', chosen);
    const tabStop = chosen ? selected : this.first();
    for (const node of diagram.nodes) {
      const card = this.#paint(node);
      const context = node.kind === 'Stack' && !matches.has(node.id);
      card.classList.toggle('faded', chosen ? !above.has(node.id) && !below.has(node.id) : context);
      card.ariaPressed = String(node.id === selected);
      card.tabIndex = node.id === tabStop ? 0 : -1;
    }
    for (const [index, edge] of diagram.edges.entries()) {
      const emphasis = above.has(edge.to) || below.has(edge.from) ? 'lit' : 'faded';
      this.#wires[index]?.setAttribute('class', `${styleOf(edge)} ${chosen ? emphasis : ''}`);
    }
  }

  has(id: string): boolean {
    return this.#places.has(id);
  }

  first(): string | undefined {
    return this.#places.keys().next().value;
  }

  reveal(id: string, focus: boolean): void {
    const place = this.#places.get(id);
    if (place) this.viewport.reveal(place);
    if (focus) this.#cards.get(id)?.card.focus({ preventScroll: true });
  }

  /** Left and right follow a wire if there is one. Otherwise it is the nearest card on that side. */
  neighbour(id: string, direction: Direction): string | undefined {
    const here = this.#places.get(id);
    if (here === undefined) return this.first();
    const { edges } = this.#diagram;
    const [along, across] = direction === 'up' || direction === 'down' ? (['y', 'x'] as const) : (['x', 'y'] as const);
    const sign = direction === 'right' || direction === 'down' ? 1 : -1;
    const wired = new Set(edges.flatMap(({ from, to }) => (from === id ? [to] : to === id ? [from] : [])));
    const ahead = [...this.#places].filter(([, place]) => (place[along] - here[along]) * sign > 0);
    const followed = along === 'x' ? ahead.filter(([other]) => wired.has(other)) : [];
    const distance = (place: Point): number =>
      Math.abs(place[along] - here[along]) + 4 * Math.abs(place[across] - here[across]);
    return (followed.length > 0 ? followed : ahead).sort(([, a], [, b]) => distance(a) - distance(b))[0]?.[0];
  }

  #layOut(): void {
    const { nodes, edges } = this.#diagram;
    const { places, lanes, crowded } = layOut(nodes.map(({ id }) => id).sort(), edges, this.viewport.aspect);
    this.#places = places;
    for (const [id, { card }] of this.#cards) {
      if (places.has(id)) continue;
      card.remove();
      this.#cards.delete(id);
    }
    let [width, height] = [1, 1];
    for (const [id, { x, y }] of places) {
      this.#entry(id).card.style.translate = `${x}px ${y - CARD.height / 2}px`;
      [width, height] = [Math.max(width, x + CARD.width), Math.max(height, y + CARD.height / 2)];
    }
    const wires = byId<SVGSVGElement>('wires');
    wires.classList.toggle('crowded', crowded);
    wires.replaceChildren();
    this.#wires = edges.map((edge) => {
      const wire = document.createElementNS('http://www.w3.org/2000/svg', 'path');
      const [from, to] = [places.get(edge.from), places.get(edge.to)];
      if (from && to) wire.setAttribute('d', wirePath(from, lanes.get(edge) ?? [], to));
      return wires.appendChild(wire);
    });
    this.viewport.resize(width, height);
  }

  #entry(id: string): { card: HTMLElement; drawn: string } {
    const known = this.#cards.get(id);
    if (known) return known;
    const entry = { card: byId('cards').appendChild(element('button.card')), drawn: '' };
    entry.card.dataset['select'] = id;
    Object.assign(entry.card.style, { width: `${CARD.width}px`, height: `${CARD.height}px` });
    this.#cards.set(id, entry);
    return entry;
  }

  #paint(node: DiagramNode): HTMLElement {
    const entry = this.#entry(node.id);
    const { card } = entry;
    const drawn = JSON.stringify(node);
    if (drawn === entry.drawn) return card;
    entry.drawn = drawn;
    const state = node.state ?? (node.origin === 'missing' ? 'Missing' : 'Output');
    const caption = captionOf(node) ?? '';
    card.dataset['state'] = state;
    card.title = card.ariaLabel = `${node.namespace}/${node.name}: ${caption}`;
    fill(card, [
      mark(state),
      element('span.name', node.name),
      element(
        'span.about',
        element('span.namespace', node.namespace),
        state !== 'Ready' && element('span.caption', caption.replace('Output, ', '')),
      ),
    ]);
    return card;
  }
}

function styleOf({ kind, optional, permitted, waiting }: DiagramEdge): string {
  const tone = permitted === false ? 'refused' : waiting ? 'waiting' : '';
  return `${kind} ${tone} ${optional ? 'optional' : ''}`;
}
