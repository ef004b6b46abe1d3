import { LIMITS } from '@stackwire/expr';
import { parseJson, type Json } from '@stackwire/expr/json';
import { readYamlDocuments, YamlError, type YamlMeter, lex } from '@stackwire/expr/yaml';
import { Failure } from '../failure.ts';
import { describePlace, positionIn, type Source } from './source.ts';

/** A stretch of a file that is parsed by itself. */
export interface Section {
  source: Source;
  start: number;
  end: number;
}

/** Syntax trees are large, so a document keeps only where it is: the `index`th of its section. */
export interface SourceDocument {
  json: Json;
  section: Section;
  index: number;
}

export const textOfSection = ({ source, start, end }: Section): string => source.text.slice(start, end);

/** Reads a stream of JSON objects or of YAML documents, as kubectl does. */
export function documentsOf(source: Source): SourceDocument[] {
  let copied = 0;
  const copy = (nodes: number): void => {
    if ((copied += nodes) <= LIMITS.yamlAliasNodes + source.text.length) return;
    throw new YamlError('the aliases of this file expand to too many values', 0, true);
  };
  return yamlSections(source).flatMap((section) => jsonDocuments(section) ?? yamlDocuments(section, copy));
}

/** A document's syntax tree takes some hundred times the room of its text. */
const MOST_DOCUMENT_TOKENS = 4_000_000;

export function parseSection(
  section: Section,
  copy: YamlMeter['copy'] = () => undefined,
): ReturnType<typeof readYamlDocuments> {
  const text = textOfSection(section);
  // Counting builds no tree, so it is quick. No character makes more than three tokens.
  if (text.length * 3 > MOST_DOCUMENT_TOKENS && !lex(text).drop(MOST_DOCUMENT_TOKENS).next().done) {
    throw new YamlError(
      `a YAML document may have ${MOST_DOCUMENT_TOKENS} tokens: split it with ---, or use JSON`,
      0,
      true,
    );
  }
  return readYamlDocuments(text, { copy });
}

function yamlSections(source: Source): Section[] {
  const sections: Section[] = [];
  let start = 0;
  // Files joined with `cat` keep their byte-order marks.
  for (const separator of source.text.matchAll(/(?<![^\r\n])\ufeff?---[ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n|$)\ufeff?/g)) {
    const onlyDirectives = /^%/m.test(source.text.slice(start, separator.index));
    if (onlyDirectives) continue;
    sections.push({ source, start, end: separator.index });
    start = separator.index + separator[0].length;
  }
  return [...sections, { source, start, end: source.text.length }];
}

function yamlDocuments(section: Section, copy: YamlMeter['copy']): SourceDocument[] {
  try {
    return parseSection(section, copy).map(({ json }, index) => ({ json, section, index }));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const offset = section.start + error.offset;
    const pasted = positionIn(section.source, offset).text.includes('\u00a0');
    const advice = pasted ? '; the line has a no-break space, which YAML does not take for a space' : '';
    throw new Failure(`${describePlace(section.source, offset)}: ${error.message}${advice}`);
  }
}

/** Undefined unless the whole section is JSON objects, one after another. */
function jsonDocuments(section: Section): SourceDocument[] | undefined {
  const text = textOfSection(section);
  if (!/^\s*\{\s*"/.test(text)) return undefined;
  const documents: SourceDocument[] = [];
  let [start, depth, quoted] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += Number(character === '\\');
    else if (character === '{' || character === '[') {
      if (++depth > LIMITS.valueDepth) return undefined;
    } else if ((character === '}' || character === ']') && --depth === 0) {
      const part = { source: section.source, start: section.start + start, end: section.start + at + 1 };
      try {
        documents.push({ json: parseJson(textOfSection(part)), section: part, index: 0 });
      } catch {
        return undefined;
      }
      start = at + 1;
    }
  }
  return text.slice(start).trim() === '' ? documents : undefined;
}
