import type { JsonObject } from '@stackwire/expr/json';
import { KINDS, type Kind } from './kinds.ts';
import { GROUP, VERSION } from './names.ts';
import type { Schema } from './schema/fields.ts';
import { convertChildren, requiredFields } from './schema/walk.ts';

export type Manifest = JsonObject & { apiVersion: string; kind: string; metadata: JsonObject & { name: string } };

export function customResourceDefinitions(): Manifest[] {
  // The round trip drops what is not data: absent keywords and the rules' predicates.
  return JSON.parse(JSON.stringify(KINDS.map(definitionOf))) as Manifest[];
}

function definitionOf({ kind, plural, shortName, scope, statusSubresource, columns, schema }: Kind): object {
  const root = { ...schema, required: [], properties: { ...schema.properties, metadata: { type: 'object' as const } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      scope,
      names: {
        kind,
        listKind: `${kind}List`,
        plural,
        singular: kind.toLowerCase(),
        shortNames: shortName && [shortName],
        categories: ['stackwire'],
      },
      versions: [
        {
          name: VERSION,
          served: true,
          storage: true,
          subresources: statusSubresource ? { status: {} } : undefined,
          additionalPrinterColumns: columns,
          schema: { openAPIV3Schema: structural(root) },
        },
      ],
    },
  };
}

function structural(schema: Schema): object {
  const required = requiredFields(schema);
  return {
    ...schema,
    ...convertChildren(schema, structural),
    required: required.length > 0 ? required : undefined,
    patternErrorMessage: undefined,
  };
}
