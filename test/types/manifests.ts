// Checked by tsc here, and by package.test.ts against the installed package.
import type {
  Member,
  MemberManifest,
  OutputManifest,
  StackManifest,
  StackTemplateManifest,
} from '../../packages/api/src/published.ts';

const apiVersion = 'stackwire.dev/v1alpha1';
const metadata = { name: 'web' };
const target = { apiVersion: 'v1', kind: 'ConfigMap' };
const apply = { ...target, metadata, data: '${source.data}' };

export const members: MemberManifest[] = [
  { name: 'a', read: { ...target, name: 'source', optional: true } },
  { name: 'a', list: { ...target, selector: { matchLabels: { app: 'web' } } } },
  { name: 'a', apply, deletionPolicy: 'Retain' },
  { name: 'a', apply, deletionPolicy: '${params.policy}' },
  { name: 'a', patch: apply, forceConflicts: true },
  { name: 'a', value: null },
  // @ts-expect-error: a misspelt policy
  { name: 'a', apply, deletionPolicy: 'Retian' },
  // @ts-expect-error: no verb
  { name: 'a' },
  // @ts-expect-error: two verbs
  { name: 'a', apply, value: 1 },
  // @ts-expect-error: a read with no name
  { name: 'a', read: target },
  // @ts-expect-error: a misspelt field of a verb
  { name: 'a', list: { ...target, selctor: {} } },
  // @ts-expect-error: a manifest with no kind
  { name: 'a', apply: { apiVersion: 'v1', metadata } },
  // @ts-expect-error: a misspelt field
  { name: 'a', apply, adpot: true },
];

export const manifests: (StackManifest | StackTemplateManifest | OutputManifest)[] = [
  { apiVersion, kind: 'Stack', metadata, spec: { deletionProtection: true, resources: members } },
  { apiVersion, kind: 'Stack', metadata, spec: { templateRef: { name: 'web' }, params: { replicas: 2 } } },
  { apiVersion, kind: 'StackTemplate', metadata, spec: { resources: members } },
  { apiVersion, kind: 'Output', metadata, spec: { values: { port: 443 } } },
  // @ts-expect-error: a template and a body
  { apiVersion, kind: 'Stack', metadata, spec: { templateRef: { name: 'web' }, resources: members } },
  // @ts-expect-error: a template's member with no verb
  { apiVersion, kind: 'StackTemplate', metadata, spec: { resources: [{ name: 'a' }] } },
];

// The types for reading stay as wide as they were released, and take what the strict ones describe.
export const read: Member[] = [{ name: 'a', deletionPolicy: 'any text' }, ...members];
