import type { Static } from 'typebox/type';
import { API_VERSION } from '../names.ts';
import { choice, freeForm, object, rules, text } from './fields.ts';
import { objectMeta } from './metadata.ts';
import { NEVER_CHANGES } from './rules.ts';

export const templateRevision = object(
  'A TemplateRevision keeps one content of a StackTemplate, for the Stacks that still run it and for an undo. Only the controller writes and deletes them.',
  {
    apiVersion: choice('The group and version of this schema.', [API_VERSION]),
    kind: choice('The kind of this object.', ['TemplateRevision']),
    metadata: objectMeta,
    spec: object(
      'The revision. It cannot change.',
      {
        template: text('The StackTemplate.'),
        revision: text('A short digest of `content`.'),
        content: freeForm(
          "The template's `paramsSchema`, `imports`, `resources`, `checks`, `outputs` and `api.status`, as they were.",
        ),
      },
      rules(NEVER_CHANGES),
    ),
  },
);

export type TemplateRevision = Static<typeof templateRevision>;
