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
      schema: customResourceSchema(objectAt(version, 'schema', 'openAPIV3Schema')),
    }));
}
