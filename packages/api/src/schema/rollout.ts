import type { Static } from 'typebox/type';
import { DURATION_PATTERN } from '../duration.ts';
import { ROLLOUT_PHASES } from '../reasons.ts';
import { ATOMIC, choice, flag, integer, list, object, optional, text, type Schema } from './fields.ts';
import { namespaceSelector } from './references.ts';

const DURATION: Schema = {
  maxLength: 32,
  pattern: DURATION_PATTERN,
  patternErrorMessage: 'must be a duration such as 90s, 10m or 1h30m',
};

const step = object('One group of consumers. Without a selector, it has all that no earlier step has.', {
  namespaceSelector: optional(namespaceSelector),
  soak: optional(text('How long its consumers must have been Ready with the revision before the next step.', DURATION)),
  approval: optional(flag('If true, it starts only after `stackwire rollout approve`.')),
  maxConcurrent: optional(integer('How many consumers may have the revision and not be Ready yet.', { minimum: 1 })),
});

const policy = object(
  'Who gets a new revision when. Left empty, it tries the revision on every consumer first, and then gives it to all.',
  {
    steps: optional(
      list('A consumer is in the first step that selects its namespace. The rest make a last step.', step, {
        maxItems: 20,
      }),
    ),
    progressDeadline: optional(
      text('How long a consumer has to become Ready with the revision. Defaults to `10m`.', DURATION),
    ),
    maxFailures: optional(
      integer('How many consumers may fail before nobody else gets the revision. Defaults to 0.', { minimum: 0 }),
    ),
    onFailure: optional(
      choice(
        '`Halt`, the default, leaves all as they are until the failures clear. `Rollback` gives everyone the stable revision.',
        ['Halt', 'Rollback'],
      ),
    ),
    preflight: optional(flag('If false, the revision is not first tried on each consumer by dry run.')),
  },
  ATOMIC,
);

/** What an Output, its declaration and a template have alike. */
export const rolloutFields = {
  rollout: optional(policy),
  revisionHistoryLimit: optional(
    integer('How many revisions `status.revisions` lists, besides those in use. Defaults to 5.', {
      minimum: 0,
      maximum: 100,
    }),
  ),
};

export const revisionFields = {
  name: text('A short digest of the content.'),
  time: text('When it last became the newest.', { format: 'date-time' }),
};

const assignment = object('Consumers that have been given one revision.', {
  revision: text('The revision.'),
  consumers: text('Eight characters for each Stack, made from its UID.'),
  since: optional(text('Since when they have had it without being Ready. Absent once they are.')),
  uncounted: optional(flag('True if they were suspended or not Ready when they last had the stable revision.')),
});

export const progress = object(
  'Where the rollout stands. Present if there is a `rollout` or an undo.',
  {
    phase: choice('Where it stands.', ROLLOUT_PHASES),
    stable: text('The revision of every consumer that has not been given another.'),
    target: text('The newest revision.'),
    step: optional(integer('The current step, from 1.')),
    updated: optional(integer('How many consumers have been given the target.')),
    total: optional(integer('How many consumers there are.')),
    failures: optional(
      list(
        'The first of the consumers that have failed with the target, or would.',
        object('One consumer.', {
          stack: text('The Stack, as `namespace/name`.'),
          reason: text('Why it is not Ready, as one word.'),
        }),
      ),
    ),
    preflightPassed: optional(flag('True once the target has been tried on every consumer.')),
    approvedStep: optional(integer('The last step of this target that has been approved.')),
    soakingSince: optional(text('Since when all consumers of the step have been Ready.')),
    assignments: optional(list('The consumers that do not have the stable revision.', assignment)),
    handledCommand: optional(text('The value of the annotation `stackwire.dev/rollout` that was last acted on.')),
  },
  ATOMIC,
);

export type RolloutStep = Static<typeof step>;
export type RolloutPolicy = Static<typeof policy>;
export type Assignment = Static<typeof assignment>;
export type Progress = Static<typeof progress>;
