import { isJsonObject, Unknown, type Json, type JsonObject } from './json.ts';
import { resolvePlain } from './yaml-scalar.ts';

// What YAML forbids raw, and what YAML 1.1 takes for a line break.
const UNPRINTABLE = /[^\t\n -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const SYNTAX = /^[\s?:,[\]{}#&*!|>'"%@`]|^(?:-$|- |---|\.\.\.|<<$|=$)|[\t\n]|: | #|[\s:]$/;
// Strings to kubectl, but a date or a number to other readers of the same text.
const AMBIGUOUS = /^\d{4}-\d\d?-\d\d?(?:$|[Tt ])|^[-+]?\d[\d_]*:[\d:._]+$|^[-+]?(?:0x[\da-f]+|[\d.]+e[-+]?\d+)$/i;
export const RAW_IN_JSON_ONLY = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const LONGEST_IMPLICIT_KEY = 1000;

/** One document in block style, which kubectl reads back as the same value. Keys keep their order. */
export function writeYaml(value: Json, keysOf: (object: JsonObject) => string[] = Object.keys): string {
  const out: string[] = [];

  /** Writes from the cursor, which is already at the indentation, to the end of a line. */
  function write(node: Json, indent: string): void {
    if (!isBlock(node)) {
      out.push(scalar(node, indent), '\n');
    } else if (Array.isArray(node)) {
      node.forEach((item, index) => {
        out.push(index === 0 ? '' : indent, '- ');
        write(item ?? null, `${indent}  `);
      });
    } else {
      presentKeys(node).forEach((key, index) => {
        out.push(index === 0 ? '' : indent);
        writeField(inline(key), node[key] ?? null, indent);
      });
    }
  }

  function writeField(key: string, field: Json, indent: string): void {
    out.push(key.length > LONGEST_IMPLICIT_KEY ? `? ${key}\n${indent}:` : `${key}:`);
    out.push(isBlock(field) ? `\n${indent}  ` : ' ');
    write(field, `${indent}  `);
  }

  function presentKeys(object: JsonObject): string[] {
    return keysOf(object).filter((key) => object[key] !== undefined);
  }

  write(value, '');
  return out.join('');
}

function isBlock(node: Json): node is Json[] | JsonObject {
  if (Array.isArray(node)) return node.length > 0;
  return isJsonObject(node) && Object.values(node).some((field) => field !== undefined);
}

function scalar(node: Json, indent: string): string {
  if (typeof node === 'string') return fitsLiteralBlock(node) ? literalBlock(node, indent || '  ') : inline(node);
  if (node instanceof Unknown) return inline(node.toJSON());
  if (typeof node !== 'object' || node === null) return String(node);
  return Array.isArray(node) ? '[]' : '{}';
}

function fitsLiteralBlock(text: string): boolean {
  return text.includes('\n') && !/^\s|[ \t]\n|[ \t]$|\n\n$/.test(text) && !UNPRINTABLE.test(text);
}

function literalBlock(text: string, indent: string): string {
  const [header, body] = text.endsWith('\n') ? ['|', text.slice(0, -1)] : ['|-', text];
  return `${header}\n${indent}${body.replaceAll(/\n(?!\n)/g, `\n${indent}`)}`;
}

function inline(text: string): string {
  if (!SYNTAX.test(text) && !UNPRINTABLE.test(text) && !AMBIGUOUS.test(text) && resolvePlain(text) === text) {
    return text;
  }
  return JSON.stringify(text).replaceAll(
    RAW_IN_JSON_ONLY,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
