// Types for writing manifests. Each narrows a type of the schema where a rule or the compiler, not the CRD's shape,
// refuses something. All other fields come from the schema as they are.
import type { StoredJson, StoredJsonObject } from '@stackwire/expr/json';
import type { VERBS } from './names.ts';
import type { DeletionPolicy } from './reasons.ts';
import type { StackBody } from './schema/body.ts';
import type { ListField, Member, ReadField } from './schema/member.ts';
import type { ObjectMeta } from './schema/metadata.ts';
import type { Output } from './schema/output.ts';
import type { StackTemplate } from './schema/stack-template.ts';
import type { Stack, StackSpec } from './schema/stack.ts';

/** Text that holds an expression. */
export type Expression = `${string}\${${string}}${string}`;

type Replace<T, Fields> = Omit<T, keyof Fields> & Fields;
type Without<Field extends PropertyKey> = { [F in Field]?: never };
type ExactlyOne<T> = { [F in keyof T]: Pick<T, F> & Without<Exclude<keyof T, F>> }[keyof T];

type Target<Field extends string, Needed extends Field> = { [F in Field]?: StoredJson } & { [F in Needed]: string };
type Written = StoredJsonObject & { apiVersion: string; kind: string; metadata: StoredJsonObject | Expression };

type Verb = (typeof VERBS)[number];
type Verbs = Replace<
  Required<Pick<Member, Verb>>,
  {
    read: Target<ReadField, 'apiVersion' | 'kind' | 'name'> | Expression;
    list: Target<ListField, 'apiVersion' | 'kind'> | Expression;
    apply: Written | Expression;
    patch: Written | Expression;
  }
>;

/** A member with exactly one verb. */
export type MemberManifest = Replace<Omit<Member, Verb>, { deletionPolicy?: DeletionPolicy | Expression }> &
  ExactlyOne<Verbs>;

type WithMembers<Spec> = Replace<Spec, { resources?: MemberManifest[] }>;

type Metadata = Pick<ObjectMeta, 'name' | 'namespace' | 'labels' | 'annotations' | 'finalizers' | 'ownerReferences'>;

/** A Stack to apply. It has either a `templateRef` or a body of its own. */
export type StackManifest = Replace<
  Omit<Stack, 'status'>,
  { metadata: Metadata; spec: WithMembers<StackSpec> & (Without<'templateRef'> | Without<keyof StackBody>) }
>;

/** A StackTemplate to apply. */
export type StackTemplateManifest = Replace<
  Omit<StackTemplate, 'status'>,
  { metadata: Omit<Metadata, 'namespace'>; spec: WithMembers<StackTemplate['spec']> }
>;

/** A hand-written Output to apply. It may state its own readiness. */
export type OutputManifest = Replace<Output, { metadata: Metadata }>;
