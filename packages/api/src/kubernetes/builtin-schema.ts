import type { Schema } from './schema.ts';

const text: Schema = { type: 'string' };
const textMap: Schema = { type: 'object', additionalProperties: text };

/** Knows these fields and allows any other. */
function open(properties: Record<string, Schema>): Schema {
  return { type: 'object', properties, 'x-kubernetes-preserve-unknown-fields': true };
}

const metadata = open({ name: text, namespace: text, labels: textMap, annotations: textMap });

/** What is known of a kind that has no schema. */
export const ANY_KIND_SCHEMA = open({ metadata });

const OBJECT_META: Schema = {
  type: 'object',
  properties: {
    ...metadata.properties,
    ...Object.fromEntries(
      [
        'creationTimestamp',
        'deletionGracePeriodSeconds',
        'deletionTimestamp',
        'finalizers',
        'generateName',
        'generation',
        'managedFields',
        'ownerReferences',
        'resourceVersion',
        'uid',
      ].map((field) => [field, {}]),
    ),
  },
};

/** A CRD's own schema leaves out the fields that every object has. */
export function customResourceSchema(declared: Schema): Schema {
  return { ...declared, properties: { ...declared.properties, apiVersion: text, kind: text, metadata: OBJECT_META } };
}
