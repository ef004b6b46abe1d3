import { hash } from 'node:crypto';
import { canonicalJson, stringifyJson } from '@stackwire/expr/json';

/** A short text that differs whenever the value does. Key order plays no part. */
export function digestOf(value: unknown): string {
  return hash('sha256', canonicalJson(value)).slice(0, 32);
}

/** For what is only compared in memory, and is built the same way each time: here key order counts. */
export function quickDigestOf(value: unknown): string {
  return hash('sha256', stringifyJson(value), 'base64');
}

/** The text itself if it fits, else its start and a digest of the whole. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 17)}x${digestOf(text).slice(0, 16)}`;
}
