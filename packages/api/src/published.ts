// What `import … from 'stackwire'` gives. Nothing here may break, so it is less than the index.
export { API_VERSION, STALLED_REASONS, WAITING_REASONS } from './index.ts';
export type {
  Check,
  Condition,
  DeletionPolicy,
  ExportTo,
  Import,
  ImportStatus,
  InventoryEntry,
  LabelSelector,
  Member,
  ObjectMeta,
  Output,
  OutputDeclaration,
  PartStatus,
  Reason,
  SecretKeyRef,
  Stack,
  StackSpec,
  StackStatus,
  StackTemplate,
  State,
} from './index.ts';
export type { Expression, MemberManifest, OutputManifest, StackManifest, StackTemplateManifest } from './manifests.ts';
