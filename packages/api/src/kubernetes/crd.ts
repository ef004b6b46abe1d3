import type { JsonObject } from '@stackwire/expr/json';
import { customResourceSchema } from './builtin-schema.ts';
import { objectAt, objectsAt, textAt, type KubeObject } from './object.ts';
import type { Schema } from './schema.ts';

export interface CustomKind {
  apiVersion: string;
  kind: string;
  namespaced: boolean;
  schema: Schema;
}

/** The kind that a CRD defines, once for each version that it serves. */
export function kindsOfCrd(crd: KubeObject): CustomKind[] {
  return objectsAt(crd, 'spec', 'versions')
    .filter((version) => version['served'] === true)
    .map((version) => ({
      apiVersion: `${textAt(crd, 'spec', 'group')}/${textAt(version, 'name')}`,
      kind: textAt(crd, 'spec', 'names', 'kind') ?? '',
      namespaced: textAt(crd, 'spec', 'scope') === 'Namespaced',
      schema: {
        ...customResourceSchema(objectAt(version, 'schema', 'openAPIV3Schema')),
        crd: { printedConditions: printedConditions(version) },
      },
    }));
}

/** Matches `.status.conditions[?(@.type=="Ready")]`, however it is spaced and quoted. */
const CONDITION_PATH = /^\.status\.conditions\[\?\(\s*@\.type\s*==\s*["']([^"']+)["']\s*\)\]/;

function printedConditions(version: JsonObject): string[] {
  const paths = objectsAt(version, 'additionalPrinterColumns').map((column) => textAt(column, 'jsonPath') ?? '');
  return paths.flatMap((path) => CONDITION_PATH.exec(path)?.[1] ?? []);
}
