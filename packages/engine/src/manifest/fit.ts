import { childSchema, type Schema } from '@stackwire/api/kubernetes';
import { isJsonObject, parseJson, Unknown, type Json, type JsonObject } from '@stackwire/expr/json';

const LONGEST_NUMBER = 40;

/** Converts each scalar to the type that the schema asks for, where nothing is lost. */
export function fit(value: JsonObject, schema: Schema | undefined): JsonObject;
export function fit(value: Json, schema: Schema | undefined): Json;
export function fit(value: Json, schema: Schema | undefined): Json {
  if (schema === undefined || value === null || value instanceof Unknown || schema['x-kubernetes-int-or-string']) {
    return value;
  }
  if (Array.isArray(value)) return value.map((item) => fit(item, schema.items));
  if (isJsonObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, fit(child, childSchema(schema, key))]));
  }
  if (typeof value !== 'string') return schema.type === 'string' ? String(value) : value;
  return parseAs(schema.type, value) ?? value;
}

/** Undefined if the text is not plainly of that type: `0644` and `1e3` may mean something else to their author. */
function parseAs(type: string | undefined, text: string): Json | undefined {
  if (type === 'boolean') return text === 'true' || text === 'false' ? text === 'true' : undefined;
  if (type !== 'integer' && type !== 'number') return undefined;
  if (/^(0|-?[1-9]\d{0,18})$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)) return parseJson(text);
  if (type === 'integer' || text.length > LONGEST_NUMBER) return undefined;
  const digits = /^-?\d+\.\d+$/.test(text) ? text.replace(/\.?0*$/, '') : text;
  return Number.isFinite(Number(text)) && String(Number(text)) === digits ? Number(text) : undefined;
}
