import { catalog } from './schema/catalog.ts';
import type { Schema } from './schema/fields.ts';
import { output } from './schema/output.ts';
import { stackTemplate } from './schema/stack-template.ts';
import { stack } from './schema/stack.ts';
import { templateRevision } from './schema/template-revision.ts';

export interface Kind {
  kind: string;
  plural: string;
  shortName?: string;
  scope: 'Namespaced' | 'Cluster';
  statusSubresource: boolean;
  /** A column with a priority shows only under `-o wide`. */
  columns: { name: string; type: string; jsonPath: string; priority?: number }[];
  schema: Schema;
}

const READY = '.status.conditions[?(@.type=="Ready")]';
const ROLLOUT = { name: 'Rollout', type: 'string', jsonPath: '.status.rollout.phase' };
const AGE = { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' };

export const KINDS: readonly Kind[] = [
  {
    kind: 'Stack',
    plural: 'stacks',
    shortName: 'sws',
    scope: 'Namespaced',
    statusSubresource: true,
    columns: [
      { name: 'Ready', type: 'string', jsonPath: `${READY}.status` },
      { name: 'Reason', type: 'string', jsonPath: `${READY}.reason` },
      { name: 'Account', type: 'string', jsonPath: '.spec.serviceAccountName', priority: 1 },
      { name: 'Template', type: 'string', jsonPath: '.spec.templateRef.name', priority: 1 },
      { name: 'Suspended', type: 'boolean', jsonPath: '.spec.suspend', priority: 1 },
      AGE,
      { name: 'Message', type: 'string', jsonPath: `${READY}.message` },
    ],
    schema: stack as Schema,
  },
  {
    kind: 'Output',
    plural: 'outputs',
    shortName: 'swo',
    scope: 'Namespaced',
    statusSubresource: false,
    columns: [
      { name: 'Ready', type: 'string', jsonPath: `${READY}.status` },
      { name: 'Importers', type: 'integer', jsonPath: '.status.importerCount' },
      { name: 'Stack', type: 'string', jsonPath: '.metadata.annotations.stackwire\\.dev/stack' },
      { name: 'Exported To', type: 'string', jsonPath: '.spec.exportTo.namespaces', priority: 1 },
      AGE,
      ROLLOUT,
    ],
    schema: output as Schema,
  },
  {
    kind: 'StackTemplate',
    plural: 'stacktemplates',
    shortName: 'swt',
    scope: 'Cluster',
    statusSubresource: true,
    columns: [
      { name: 'Immutable', type: 'boolean', jsonPath: '.spec.immutable' },
      { name: 'Generation', type: 'integer', jsonPath: '.metadata.generation' },
      AGE,
      { name: 'Stacks', type: 'integer', jsonPath: '.status.stackCount' },
      { name: 'Ready', type: 'integer', jsonPath: '.status.readyCount' },
      ROLLOUT,
    ],
    schema: stackTemplate as Schema,
  },
  {
    kind: 'TemplateRevision',
    plural: 'templaterevisions',
    scope: 'Cluster',
    statusSubresource: false,
    columns: [
      { name: 'Template', type: 'string', jsonPath: '.spec.template' },
      { name: 'Revision', type: 'string', jsonPath: '.spec.revision' },
      AGE,
    ],
    schema: templateRevision as Schema,
  },
  {
    kind: 'Catalog',
    plural: 'catalogs',
    scope: 'Namespaced',
    statusSubresource: true,
    columns: [{ name: 'Outputs', type: 'integer', jsonPath: '.status.outputCount' }, AGE],
    schema: catalog as Schema,
  },
];
