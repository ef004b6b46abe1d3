import { freeForm, optional, text } from './fields.ts';

/** What an Output and its declaration have alike. */
export const contractFields = {
  description: optional(text('What the Output is, for the Catalogs of those who may import it.', { maxLength: 1024 })),
  keys: optional(
    freeForm(
      'What the Output promises: for each key of a value or a secret value, an OpenAPI v3 schema as in a CRD. An entry may also have `optional: true`, `deprecated` with a text, or `removed: true`.',
    ),
  ),
};
