import type { Path } from '@stackwire/expr/json';
import { YamlError, resolvePlain } from '@stackwire/expr/yaml';
import { isAlias, isMap, isScalar, isSeq, type Document, type Pair, type ParsedNode, type Scalar } from 'yaml';
import { parseSection, textOfSection, type Section, type SourceDocument } from './documents.ts';

/** A place in a document's value. `offset` counts into the string there, or into the last key if `inKey`. */
export interface Place {
  path: Path;
  offset?: number | undefined;
  inKey?: boolean | undefined;
}

type Entry = Pair<ParsedNode, ParsedNode | null>;

/** Faults come document by document, so one parsed section is enough to keep. */
let parsed: { section: Section; trees: Document[] } | undefined;

/** Where in its file a place is written. Of a place that is not written, the nearest one above it. */
export function offsetOf(document: SourceDocument, { path, offset, inKey }: Place): number {
  const { section } = document;
  const tree = treeOf(document);
  if (tree === undefined) return section.start;
  let node = tree.contents as ParsedNode;
  let key: ParsedNode | undefined;
  for (const step of path) {
    const entry = entryOf(node, step, tree);
    if (entry === undefined) return section.start + (key ?? node).range[0];
    key = isSeq(resolved(node, tree)) ? undefined : entry.key;
    node = entry.value ?? entry.key;
  }
  const target = key && inKey ? key : resolved(node, tree);
  if (!isScalar(target) || target.range[0] === target.range[1]) return section.start + (key ?? node).range[0];
  return section.start + (offset === undefined ? target.range[0] : within(target, offset, textOfSection(section)));
}

/** The YAML tag that a value is written with, if any. */
export function tagAt(document: SourceDocument, path: Path): string | undefined {
  const tree = treeOf(document);
  let node = tree?.contents as ParsedNode | null | undefined;
  for (const step of path) node = node && tree && entryOf(node, step, tree)?.value;
  return node && tree ? resolved(node, tree).tag : undefined;
}

function treeOf({ section, index }: SourceDocument): Document | undefined {
  if (parsed?.section !== section) parsed = { section, trees: parse(section) };
  return parsed.trees[index];
}

function parse(section: Section): Document[] {
  try {
    return parseSection(section).map(({ document }) => document);
  } catch (error) {
    // Not all JSON can be read as YAML.
    if (error instanceof YamlError) return [];
    throw error;
  }
}

function resolved(node: ParsedNode, tree: Document): ParsedNode {
  return isAlias(node) ? (node.resolve(tree) as ParsedNode) : node;
}

function entryOf(parent: ParsedNode, step: string | number, tree: Document): Entry | undefined {
  const node = resolved(parent, tree);
  if (isSeq(node)) {
    const item = node.items[Number(step)];
    return item && ({ key: item, value: item } as Entry);
  }
  if (!isMap(node)) return undefined;
  for (const entry of node.items.toReversed()) {
    const key = resolved(entry.key, tree);
    if (!isScalar(key)) continue;
    if (key.source === step || (key.type === 'PLAIN' && String(resolvePlain(key.source)) === step)) return entry;
    if (key.source !== '<<' || entry.value === null) continue;
    const merged = resolved(entry.value, tree);
    const found = (isSeq(merged) ? merged.items : [merged]).map((map) => entryOf(map, step, tree)).find(Boolean);
    if (found) return found;
  }
  return undefined;
}

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])/y;

/**
 * Folding and indentation change only white space, so the nth other character of a value is the nth of its source,
 * once escapes are allowed for.
 */
function within({ type, range: [start, end], source }: Scalar.Parsed, offset: number, text: string): number {
  const quoted = type === 'QUOTE_DOUBLE' || type === 'QUOTE_SINGLE';
  const block = type === 'BLOCK_FOLDED' || type === 'BLOCK_LITERAL';
  let at = block ? text.indexOf('\n', start) + 1 : start + Number(quoted);
  let left = source.slice(0, offset).replace(/\s/g, '').length;
  let afterLast = at;
  // The range of a double-quoted string falls short by one for each `\'` in it.
  while (type === 'QUOTE_DOUBLE' ? (text[at] ?? '"') !== '"' : at < end - Number(quoted)) {
    const [written, meant] = characterAt(text, at, type);
    if (/\S/.test(meant)) {
      if (left <= 0) return at;
      left -= meant.length;
      afterLast = at + written;
    }
    at += written;
  }
  return afterLast;
}

/** How long the character is as written, and what it stands for, as far as its length and being blank go. */
function characterAt(text: string, at: number, type: Scalar.Type | undefined): [number, string] {
  if (type === 'QUOTE_SINGLE' && text[at] === "'") return [2, "'"];
  ESCAPE.lastIndex = at;
  const escape = type === 'QUOTE_DOUBLE' ? ESCAPE.exec(text)?.[0] : undefined;
  if (escape === undefined) return [1, text[at]!];
  if (escape.length > 2) return [escape.length, String.fromCodePoint(Number.parseInt(escape.slice(2), 16))];
  return [2, /[tnvfr_LP\s]/.test(escape[1]!) ? ' ' : '?'];
}
