import type { Static, TObject } from 'typebox/type';
import { API_VERSION } from '../names.ts';
import { bodyFields } from './body.ts';
import { choice, flag, freeForm, integer, list, object, optional, rules } from './fields.ts';
import { objectMeta } from './metadata.ts';
import { progress, revisionFields, rolloutFields } from './rollout.ts';
import { STAYS_IMMUTABLE } from './rules.ts';
import { condition } from './stack-status.ts';
import { KEEPS_ITS_KIND, templateApi, type TemplateApi } from './template-api.ts';

/** What a revision of a template consists of. */
export const contentFields = {
  paramsSchema: optional(
    freeForm("An OpenAPI v3 schema, as in a CRD. Each Stack's `params` get its defaults and are validated against it."),
  ),
  ...bodyFields,
};

const revision = object('One content that the template has had. A TemplateRevision holds it.', {
  ...revisionFields,
  generation: integer('The last generation of the template at which it was the newest.'),
});

const status = object('What the controller last saw. It is written in batches.', {
  observedGeneration: optional(integer('The generation that this status describes.')),
  conditions: optional(
    list('With `api`: `Ready` says whether the kind is served, and `Reconciling` or `Stalled` why not.', condition),
  ),
  stackCount: optional(integer('How many Stacks name the template.')),
  readyCount: optional(integer('How many of those are Ready.')),
  revisions: optional(list('The last revisions and any still in use, newest first.', revision)),
  rollout: optional(progress),
});

export const stackTemplate = object(
  'A StackTemplate holds the imports, members, checks and outputs that many Stacks share. Each Stack runs them as its own ServiceAccount, with its own params.',
  {
    apiVersion: choice('The group and version of this schema.', [API_VERSION]),
    kind: choice('The kind of this object.', ['StackTemplate']),
    metadata: objectMeta,
    spec: object(
      'What Stacks that name this template run. An edit reaches all of them, at once or by `rollout`.',
      {
        immutable: optional(flag('If true, the spec can no longer change. The template can still be deleted.')),
        api: optional(templateApi),
        ...contentFields,
        ...rolloutFields,
      },
      { default: {}, ...rules(STAYS_IMMUTABLE, KEEPS_ITS_KIND) },
    ),
    status: optional(status),
  },
);

export type TemplateContent = Static<TObject<typeof contentFields>> & { api?: Pick<TemplateApi, 'status'> };
export type StackTemplate = Static<typeof stackTemplate>;
