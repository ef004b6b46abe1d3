import type { Static } from 'typebox/type';
import { API_VERSION, DEFAULT_SERVICE_ACCOUNT } from '../names.ts';
import { DELETION_POLICIES } from '../reasons.ts';
import { bodyFields } from './body.ts';
import { choice, flag, freeForm, object, optional, rules, text } from './fields.ts';
import { objectMeta, type Namespaced } from './metadata.ts';
import { OBJECT_NAME } from './name-formats.ts';
import { TEMPLATE_OR_BODY } from './rules.ts';
import { stackStatus } from './stack-status.ts';
import { instanceRef } from './template-api.ts';

const spec = object(
  'What the Stack imports, reads, writes and publishes.',
  {
    serviceAccountName: optional(
      text("The account, in the Stack's namespace, that every member is read and written as.", {
        ...OBJECT_NAME,
        default: DEFAULT_SERVICE_ACCOUNT,
      }),
    ),
    params: optional(
      freeForm('Free-form data, which expressions see as `params`. It is never scanned for expressions.'),
    ),
    templateRef: optional(
      object('Takes `imports`, `resources`, `checks` and `outputs` from a template. The Stack may not have its own.', {
        name: text('The StackTemplate.', OBJECT_NAME),
      }),
    ),
    instanceRef: optional(instanceRef),
    deletionPolicy: optional(
      choice(
        'What becomes of an applied object that is no longer wanted, unless its member says otherwise. Outputs are never retained.',
        DELETION_POLICIES,
        { default: 'Delete' },
      ),
    ),
    deletionProtection: optional(
      flag('If true, admission refuses to delete the Stack, unless its namespace is terminating.'),
    ),
    suspend: optional(
      flag('If true, no member or Output value is written. Status, `exportTo` and deletion still proceed.'),
    ),
    ...bodyFields,
  },
  { default: {}, ...rules(TEMPLATE_OR_BODY) },
);

export const stack = object(
  'A Stack reads or applies its member resources, computes values from them in CEL, and publishes those as Outputs for other Stacks to import.',
  {
    apiVersion: choice('The group and version of this schema.', [API_VERSION]),
    kind: choice('The kind of this object.', ['Stack']),
    metadata: objectMeta,
    spec,
    status: optional(stackStatus),
  },
);

export type StackSpec = Static<typeof spec>;
export type Stack = Namespaced<Static<typeof stack>>;
