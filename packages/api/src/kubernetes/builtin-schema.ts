import { groupKindOf, type ObjectRef } from './object.ts';
import type { Schema } from './schema.ts';

const text: Schema = { type: 'string' };
const textMap: Schema = { type: 'object', additionalProperties: text };

/** Knows these fields and allows any other. */
function open(properties: Record<string, Schema>): Schema {
  return { type: 'object', properties, 'x-kubernetes-preserve-unknown-fields': true };
}

function keyedBy(key: string, properties: Record<string, Schema> = {}): Schema {
  return { type: 'array', items: open(properties), 'x-kubernetes-list-map-keys': [key] };
}

const metadata = open({ name: text, namespace: text, labels: textMap, annotations: textMap });
const containers = keyedBy('name', {
  args: { type: 'array', items: text },
  command: { type: 'array', items: text },
  env: keyedBy('name', { value: text }),
  ports: keyedBy('containerPort'),
  volumeMounts: keyedBy('mountPath'),
});
const podSpec = open({ containers, initContainers: containers, nodeSelector: textMap, volumes: keyedBy('name') });
const pod = open({ metadata, spec: podSpec });
const workload = open({ metadata, spec: open({ selector: open({ matchLabels: textMap }), template: pod }) });

const KNOWN = new Map<string, Schema>([
  ['ConfigMap', open({ metadata, data: textMap })],
  ['Secret', open({ metadata, data: textMap, stringData: textMap })],
  ['Service', open({ metadata, spec: open({ selector: textMap, ports: keyedBy('port') }) })],
  ['Pod', pod],
  ['CronJob.batch', open({ metadata, spec: open({ jobTemplate: workload }) })],
]);

/** What is known of a kind with no cluster to ask: labels, annotations, ConfigMaps, Secrets and Pod templates. */
export function builtinSchema(typed: Pick<ObjectRef, 'apiVersion' | 'kind'>): Schema {
  return KNOWN.get(groupKindOf(typed)) ?? (/^(apps|batch)\//.test(typed.apiVersion) ? workload : open({ metadata }));
}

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
