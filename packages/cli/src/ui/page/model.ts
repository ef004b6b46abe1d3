import { diagramOf, reach, restrict, type Diagram } from '../../topology/diagram.ts';
import type { StackView } from '../../topology/view.ts';
import type { Changes, OutputView, Update } from '../protocol.ts';

/** What the user has chosen. It is kept in the address, so a view can be reloaded and bookmarked. '' is no choice. */
export interface Choice {
  search: string;
  namespace: string;
  state: string;
  /** Show only what is upstream or downstream of this node. */
  lineage: string;
  selected: string;
}

export const NO_FILTER = { search: '', namespace: '', state: '', lineage: '' };

/** The cluster as the server has told it. */
export class Model {
  readonly stacks = new Map<string, StackView>();
  readonly outputs = new Map<string, OutputView>();
  diagram: Diagram = { nodes: [], edges: [] };

  take({ whole, stacks, outputs }: Update): void {
    apply(this.stacks, stacks, whole);
    apply(this.outputs, outputs, whole);
    this.diagram = diagramOf(this.stacks);
  }

  /** The Stacks that pass the filters, and the diagram of those and of all that they draw on. */
  filter({ search, namespace, state, lineage }: Choice): { matches: StackView[]; shown: Diagram } {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const kin = new Set([
      ...reach(this.diagram, [lineage], 'upstream'),
      ...reach(this.diagram, [lineage], 'downstream'),
    ]);
    const matches = [...this.stacks.values()].filter(
      (view) =>
        (namespace === '' || view.namespace === namespace) &&
        (state === '' || view.state === state) &&
        (lineage === '' || kin.has(view.key)) &&
        words.every((word) => searchText(view).includes(word)),
    );
    const keys = matches.map(({ key }) => key);
    return { matches, shown: restrict(this.diagram, reach(this.diagram, keys, 'upstream')) };
  }
}

function searchText({ key, reason, template, outputs }: StackView): string {
  return [key, reason, template, ...outputs.map(({ name }) => name)].join(' ').toLowerCase();
}

function apply<T extends { key: string }>(
  items: Map<string, T>,
  { changed, removed }: Changes<T>,
  whole: boolean,
): void {
  if (whole) items.clear();
  for (const key of removed) items.delete(key);
  for (const item of changed) items.set(item.key, item);
}

export function choiceInAddress(): Choice {
  const given = new URLSearchParams(location.hash.slice(1));
  const read = (name: keyof Choice): string => given.get(name) ?? '';
  return {
    search: read('search'),
    namespace: read('namespace'),
    state: read('state'),
    lineage: read('lineage'),
    selected: read('selected'),
  };
}

export function putInAddress(choice: Choice): void {
  const query = new URLSearchParams(Object.entries(choice).filter(([, value]) => value !== '')).toString();
  history.replaceState(null, '', query === '' ? location.pathname : `#${query}`);
}
