import { nameSome } from '@stackwire/engine/manifest';
import { printable } from '../terminal.ts';
import { captionOf, type Diagram, type DiagramEdge, type DiagramNode } from '../topology/diagram.ts';
import { splitKey, type StackState } from '../topology/view.ts';

const COLOURS: Record<StackState, { line: string; fill: string }> = {
  Ready: { line: '#12804f', fill: '#e8f6ee' },
  Waiting: { line: '#a35f00', fill: '#fdf3e1' },
  Failed: { line: '#cc2b3d', fill: '#fdebed' },
  Unknown: { line: '#5f677a', fill: '#f1f2f7' },
};

export function edgeLabel({ kind, output, optional, permitted }: DiagramEdge): string {
  const words = [
    output === undefined ? kind : splitKey(output)[1],
    optional && 'optional',
    permitted === false && 'not exported',
  ];
  return words.filter(Boolean).join(', ');
}

function nodeLabel(node: DiagramNode): string[] {
  const caption = captionOf(node);
  return [`${node.namespace}/${node.name}`, ...(caption === undefined ? [] : [caption]), ...clustersOf(node)];
}

/** A line for a Stack that has members in other clusters. */
export function clustersOf({ clusters }: DiagramNode): string[] {
  return clusters ? [`members in other clusters: ${nameSome(clusters)}`] : [];
}

const isWeak = ({ kind, optional, permitted }: DiagramEdge): boolean =>
  kind === 'nested' || optional === true || permitted === false;

export function toDot({ nodes, edges }: Diagram): string[] {
  // Graphviz reads backslash escapes and HTML entities in a quoted label.
  const escape = (text: string): string => printable(text).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  const nodeLine = (node: DiagramNode): string => {
    const colours = node.state && COLOURS[node.state];
    const look = colours
      ? `, color="${colours.line}", fillcolor="${colours.fill}"`
      : node.kind === 'Output'
        ? ', shape=note'
        : '';
    return `  "${escape(node.id)}" [label="${nodeLabel(node).map(escape).join('\\n')}"${look}];`;
  };
  const edgeLine = (edge: DiagramEdge): string =>
    `  "${escape(edge.from)}" -> "${escape(edge.to)}" [label="${escape(edgeLabel(edge))}"${isWeak(edge) ? ', style=dashed' : ''}];`;
  return [
    'digraph stackwire {',
    '  rankdir=LR;',
    '  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica];',
    '  edge [fontname=Helvetica, fontsize=10];',
    ...nodes.map(nodeLine),
    ...edges.map(edgeLine),
    '}',
  ];
}

export function toMermaid({ nodes, edges }: Diagram): string[] {
  // A quoted label is still HTML and Markdown, so all but the plainest characters become entities.
  const escape = (text: string): string =>
    printable(text).replace(/[^A-Za-z\d ./,-]/gu, (character) => `#${character.codePointAt(0)};`);
  // A name such as `end` is a keyword, so none is used as an id.
  const ids = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const nodeLine = (node: DiagramNode): string => {
    const label = `"${nodeLabel(node).map(escape).join('<br>')}"`;
    return `  ${ids.get(node.id)}${node.kind === 'Output' ? `([${label}])` : `[${label}]`}${node.state ? `:::${node.state}` : ''}`;
  };
  const edgeLine = (edge: DiagramEdge): string =>
    `  ${ids.get(edge.from)} ${isWeak(edge) ? '-.->' : '-->'}|"${escape(edgeLabel(edge))}"| ${ids.get(edge.to)}`;
  const classes = Object.entries(COLOURS)
    .filter(([state]) => nodes.some((node) => node.state === state))
    .map(([state, { line, fill }]) => `  classDef ${state} stroke:${line},fill:${fill},color:#181c27`);
  return ['flowchart LR', ...nodes.map(nodeLine), ...edges.map(edgeLine), ...classes];
}
