import type { Static } from 'typebox/type';
import { API_VERSION } from '../names.ts';
import { contractFields } from './contract.ts';
import { ATOMIC, choice, flag, freeForm, integer, list, object, optional, text } from './fields.ts';
import { objectMeta, type Namespaced } from './metadata.ts';
import { NAMESPACE_OR_ALL, OBJECT_NAME, SECRET_KEY } from './name-formats.ts';
import { namespaceSelector } from './references.ts';
import { progress, revisionFields, rolloutFields } from './rollout.ts';
import { conditionFields } from './stack-status.ts';

const exportTo = object(
  'The other namespaces that may import this Output: the union of both fields.',
  {
    namespaces: optional(list('Namespaces by name. `"*"` is all of them.', text('A namespace.', NAMESPACE_OR_ALL))),
    namespaceSelector: optional(namespaceSelector),
  },
  ATOMIC,
);

const secretRef = object(
  'Where the secret values are. Only someone who may `get` the Secret can write an Output that names it.',
  {
    name: text('A Secret of type `stackwire.dev/output` in the same namespace.', OBJECT_NAME),
    keys: list('The keys of the Secret that importers get.', text('A key.', SECRET_KEY)),
  },
  ATOMIC,
);

const spec = object(
  'The values, and who may import them.',
  {
    values: optional(
      freeForm('Any JSON. Types, nulls and 64-bit integers are kept, though client-side `kubectl apply` drops nulls.'),
    ),
    secretRef: optional(secretRef),
    exportTo: optional(exportTo),
    ...contractFields,
    ...rolloutFields,
  },
  { default: {} },
);

const condition = object('One aspect of the state.', {
  type: conditionFields.type,
  status: conditionFields.status,
  reason: optional(conditionFields.reason),
  message: optional(conditionFields.message),
  lastTransitionTime: optional(conditionFields.lastTransitionTime),
});

const revision = object('One content that the Output has had.', {
  ...revisionFields,
  changed: optional(list('The keys that differ from the revision before.', text('A key.'))),
  cause: optional(text('What led to it: an object, an edit of the spec, or who wrote it by hand.')),
  values: optional(freeForm('Its plain values. Absent once the history has grown too large.')),
  secretRef: optional(secretRef),
  promised: optional(list('Of a hand-written Output with `keys`: those that were not optional.', text('A key.'))),
  secretDeleted: optional(flag('True once the Secret of its secret values is no longer kept.')),
  exportTo: optional(exportTo),
});

const status = object('Not a subresource, so that values and readiness change in one write.', {
  conditions: optional(
    list('`Ready` is true while the values are current and the members that they wait for are ready.', condition),
  ),
  importerCount: optional(integer('How many Stacks import this Output.')),
  importers: optional(list('The first of those Stacks, sorted.', text('A Stack, as `namespace/name`.'))),
  keyUsers: optional(
    list(
      'Each key that `keys` promises and that is in use.',
      object('One key.', {
        key: text('Its name.'),
        count: integer('How many importers would not do without it.'),
        importers: list('The first of those Stacks, sorted.', text('A Stack, as `namespace/name`.')),
      }),
    ),
  ),
  revisions: optional(
    list('The last revisions and any still in use, newest first. Only the controller writes them.', revision),
  ),
  rollout: optional(progress),
  recordedFor: optional(
    text('The UID of the Output that `revisions` and `rollout` were written for. Those of another are not trusted.'),
  ),
});

export const output = object(
  'An Output holds values for Stacks to import. A Stack publishes it, or a person or tool writes it by hand.',
  {
    apiVersion: choice('The group and version of this schema.', [API_VERSION]),
    kind: choice('The kind of this object.', ['Output']),
    metadata: objectMeta,
    spec,
    status: optional(status),
  },
);

export type ExportTo = Static<typeof exportTo>;
export type Output = Namespaced<Static<typeof output>>;
export type OutputRevision = Static<typeof revision>;
