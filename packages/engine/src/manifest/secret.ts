import { isUtf8 } from 'node:buffer';
import { randomInt } from 'node:crypto';
import { isSecret, objectAt, type KubeObject, type ObjectRef } from '@stackwire/api/kubernetes';
import { own, Unknown, type Json, type JsonObject, type Path } from '@stackwire/expr/json';

const LETTERS_AND_DIGITS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

const DEFAULT_LENGTH = 32;

export type Generate = Record<string, { length?: number }>;

export function isSecretKey(key: string): boolean {
  return /^[-._a-zA-Z0-9]{1,253}$/.test(key) && !key.startsWith('..') && key !== '.';
}

/** Values that are not text are left for the API server to refuse. */
const encode = (text: Json): Json => (typeof text === 'string' ? Buffer.from(text).toString('base64') : text);

export function encodeData(texts: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, encode(text)]));
}

export type SecretTexts = Readonly<Record<string, string | null | Unknown>>;

const decoded = new WeakMap<JsonObject, SecretTexts>();

/** A Secret's data as text, decoded once however often it is asked for. A value that is not UTF-8 is null. */
export function decodeData(secret: JsonObject): SecretTexts {
  const decode = (encoded: Json): SecretTexts[string] => {
    if (encoded instanceof Unknown) return encoded;
    const bytes = Buffer.from(typeof encoded === 'string' ? encoded : '', 'base64');
    return isUtf8(bytes) ? bytes.toString() : null;
  };
  const data = objectAt(secret, 'data');
  const texts =
    decoded.get(data) ?? Object.fromEntries(Object.entries(data).map(([key, value]) => [key, decode(value)]));
  decoded.set(data, texts);
  return texts;
}

/** Of the sensitive paths in a manifest, the first that lies outside a Secret's data. */
export function firstLeak(target: Pick<ObjectRef, 'apiVersion' | 'kind'>, sensitive: Path[]): Path | undefined {
  return sensitive.find(([section]) => !isSecret(target) || (section !== 'data' && section !== 'stringData'));
}

/** Server-side apply does not track `stringData`, so a key removed from it would stay. */
export function foldStringData(secret: KubeObject): KubeObject {
  if (secret['stringData'] === undefined) return secret;
  const { stringData: _, ...rest } = secret;
  const data = { ...objectAt(secret, 'data'), ...encodeData(objectAt(secret, 'stringData')) };
  return { ...(rest as KubeObject), data };
}

export function randomText(length: number, alphabet = LETTERS_AND_DIGITS): string {
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('');
}

export function generatedLength(generate: Generate): number {
  return Object.values(generate).reduce((sum, { length = DEFAULT_LENGTH }) => sum + length, 0);
}

/** Fills the generated keys that the manifest leaves out: from the existing Secret, or else with new text. */
export function fillGenerated(
  manifest: KubeObject,
  generate: Generate | undefined,
  existing: JsonObject | null,
  invent: (length: number) => string | Unknown,
): KubeObject {
  if (generate === undefined) return manifest;
  const kept = objectAt(existing, 'data');
  const generated = Object.entries(generate).map(([key, { length = DEFAULT_LENGTH }]): [string, Json] => [
    key,
    own(kept, key) ?? encode(invent(length)),
  ]);
  return { ...manifest, data: { ...Object.fromEntries(generated), ...objectAt(manifest, 'data') } };
}
