import type { Schema } from '../../../packages/api/src/schema/fields.ts';
import { convertChildren, requiredFields } from '../../../packages/api/src/schema/walk.ts';

/** A JSON Schema file for editors and Helm. Unlike a CRD's schema, it must say that unknown fields are refused. */
export function jsonSchemaOf(title: string, schema: Schema): string {
  const root = { $schema: 'http://json-schema.org/draft-07/schema#', title, ...plain(schema) };
  return `${JSON.stringify(root, undefined, 2)}\n`;
}

function plain(schema: Schema): object {
  const kubernetesOnly = /^(x-kubernetes-.*|nullable|format|required)$/;
  const required = requiredFields(schema);
  return {
    ...Object.fromEntries(Object.entries(schema).filter(([keyword]) => !kubernetesOnly.test(keyword))),
    ...convertChildren(schema, plain),
    ...(required.length > 0 && { required }),
    ...(schema.properties && { additionalProperties: false }),
  };
}
