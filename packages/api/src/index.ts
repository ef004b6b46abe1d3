// Only types come from the schemas, so that importing this module does not load TypeBox.
export * from './duration.ts';
export * from './names.ts';
export * from './reasons.ts';
export type { Check, Import, OutputDeclaration, StackBody } from './schema/body.ts';
export type { InventoryEntry } from './schema/inventory.ts';
export type { Member } from './schema/member.ts';
export type { ObjectMeta } from './schema/metadata.ts';
export type { ExportTo, Output, OutputRevision } from './schema/output.ts';
export type { LabelSelector, SecretKeyRef } from './schema/references.ts';
export type { Stack, StackSpec } from './schema/stack.ts';
export type { Condition, HeldBack, ImportStatus, PartStatus, StackStatus } from './schema/stack-status.ts';
export type { StackTemplate, TemplateContent } from './schema/stack-template.ts';
export type { TemplateApi } from './schema/template-api.ts';
export type { TemplateRevision } from './schema/template-revision.ts';
export type { Assignment, Progress, RolloutPolicy, RolloutStep } from './schema/rollout.ts';
export type { Catalog, CatalogEntry } from './schema/catalog.ts';
