import type { Static } from 'typebox/type';
import { API_VERSION } from '../names.ts';
import { choice, flag, integer, list, mapOf, object, optional, text } from './fields.ts';
import { objectMeta, type Namespaced } from './metadata.ts';

const key = object('One key, as the Output declares it, or else as its value shows.', {
  type: optional(text('Its type, as in OpenAPI.')),
  description: optional(text('What it is.')),
  deprecated: optional(text('What to use instead.')),
  optional: optional(flag('True if it may be absent.')),
  secret: optional(flag('True for a secret value.')),
});

const entry = object('One Output.', {
  namespace: text('Its namespace.'),
  name: text('Its name.'),
  description: optional(text('What it is.')),
  keys: optional(mapOf('Its keys. Absent if the Catalog would be too large with them.', key)),
});

export const catalog = object(
  'A Catalog lists the Outputs that its namespace may import, with their keys and no values. It has no spec.',
  {
    apiVersion: choice('The group and version of this schema.', [API_VERSION]),
    kind: choice('The kind of this object.', ['Catalog']),
    metadata: objectMeta,
    status: optional(
      object('The controller keeps it current, in batches.', {
        outputs: optional(list('Each Output that the namespace may import, sorted.', entry)),
        outputCount: optional(integer('How many Outputs the namespace may import.')),
        message: optional(text('Says what is left out for its size, if anything is.')),
      }),
    ),
  },
);

export type Catalog = Namespaced<Static<typeof catalog>>;
export type CatalogEntry = Static<typeof entry>;
