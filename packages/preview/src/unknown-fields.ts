import { childSchema, closedKeys, type Schema } from '@stackwire/api/kubernetes';
import { hint } from '@stackwire/engine/compile';
import { isJsonObject, type Json, type Path } from '@stackwire/expr/json';
import { BUILTIN_VERSION } from './generated/kinds.ts';

export interface Verdict {
  /** A clause to end a message with. */
  advice: string;
  /** The cluster may know the field, though the schema at hand does not. */
  warning: boolean;
}

/** The schemas that are `bundled` are those of one version, so there only a name near a real one is surely wrong. */
export function judgeField(field: string, allowed: string[], bundled: boolean): Verdict {
  const near = hint(field, allowed);
  if (near !== '') return { advice: near, warning: false };
  if (bundled) {
    return { advice: ` as of Kubernetes ${BUILTIN_VERSION}; "check --live" asks your cluster`, warning: true };
  }
  return { advice: `; the fields there are: ${allowed.toSorted().join(', ') || 'none'}`, warning: false };
}

export interface UnknownField {
  path: Path;
  field: string;
  allowed: string[];
}

/** The keys of a manifest that its schema rules out. */
export function unknownFields(value: Json | undefined, schema: Schema | undefined, path: Path = []): UnknownField[] {
  if (schema === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item, at) => unknownFields(item, schema.items, [...path, at]));
  if (!isJsonObject(value)) return [];
  const allowed = closedKeys(schema);
  return Object.entries(value).flatMap(([field, child]) =>
    allowed?.includes(field) === false
      ? [{ path: [...path, field], field, allowed }]
      : unknownFields(child, childSchema(schema, field), [...path, field]),
  );
}
