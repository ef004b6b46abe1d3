import { setOwn, Unknown, type Json, type JsonObject, type Path } from '@stackwire/expr/json';

/** Stands for a sensitive value. It is not base64, so a masked Secret cannot be applied by mistake. */
export const MASK = '(sensitive)';

export function maskText(text: Json | undefined): string | Unknown {
  return text instanceof Unknown ? new Unknown() : MASK;
}

/** Masks the value in place. A key that a sensitive null left out is masked too, since its absence would tell. */
export function maskPaths(json: Json, sensitive: readonly Path[]): Json {
  for (const path of sensitive) {
    const key = path.at(-1);
    if (key === undefined) return MASK;
    const parent = path.slice(0, -1).reduce((node, step) => (node as JsonObject | null)?.[step] ?? null, json);
    if (typeof parent === 'object' && parent !== null) setOwn(parent as JsonObject, String(key), MASK);
  }
  return json;
}
