import { signOf, verdictOf } from '../status/signs.ts';
import { paint, printWrapped } from '../terminal.ts';
import { captionOf, type Diagram } from '../topology/diagram.ts';
import { rank } from '../topology/ranks.ts';
import { clustersOf, edgeLabel } from './formats.ts';

/** Each Stack after those that it draws on, with a line for each of them. */
export function printText({ nodes, edges }: Diagram): void {
  const ranks = rank(
    nodes.map(({ id }) => id),
    edges,
  );
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const entering = Map.groupBy(edges, ({ to }) => to);
  const stacks = nodes
    .filter(({ kind }) => kind === 'Stack')
    .sort((a, b) => (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0));
  for (const stack of stacks) {
    const { id, state, reason = '' } = stack;
    printWrapped(
      state ? [signOf(state), ' ', paint('bold', id), '  ', verdictOf({ state, reason })] : [paint('bold', id)],
    );
    for (const line of clustersOf(stack)) printWrapped(['  → ', line], '    ');
    for (const edge of entering.get(id) ?? []) {
      const source = byId.get(edge.from);
      if (source === undefined) continue;
      const name = `${source.namespace}/${source.name}`;
      const [, ...marks] = edgeLabel(edge).split(', ');
      const about = source.kind === 'Output' ? [captionOf(source), ...marks].join(', ') : `Output ${edgeLabel(edge)}`;
      printWrapped(
        edge.kind === 'nested' ? ['  nested in ', name] : ['  ← ', name, paint('dim', `  ${about}`)],
        '    ',
      );
    }
  }
}
