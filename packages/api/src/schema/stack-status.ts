import type { Static } from 'typebox/type';
import { PART_NOUNS, STATES } from '../reasons.ts';
import { ATOMIC, choice, flag, freeForm, integer, list, object, optional, text } from './fields.ts';
import { inventoryEntry } from './inventory.ts';

export const conditionFields = {
  type: text('What the condition is about.'),
  status: choice('Whether it holds.', ['True', 'False', 'Unknown']),
  reason: text('The cause, as one word for programs.'),
  message: text('The cause, and what to do about it, for people.'),
  lastTransitionTime: text('When `status` last changed.', { format: 'date-time' }),
};

export const condition = object('One aspect of the state.', {
  ...conditionFields,
  observedGeneration: optional(integer('The generation that this condition describes.')),
});

const partFields = {
  name: text('Its name. For an import, its variable.'),
  state: choice('Where it stands.', STATES),
  reason: text('Why it waits or failed, as one word.'),
  message: text('Why it waits or failed. A long message loses its middle.'),
  heldBy: optional(
    object('Set if it only waits behind another entry of the spec.', {
      noun: choice('Which list that entry is in.', PART_NOUNS),
      name: text('Its name.'),
    }),
  ),
  missingFrom: optional(text('The imported Output, as `namespace/name`, that lacks a field that it waits for.')),
};

const partStatus = object('The state of one entry of the spec.', partFields);

const heldBack = choice(
  'Set if a newer revision is kept from the Stack, and its rollout has stopped: the phase in which it last did.',
  ['AwaitingApproval', 'Halted', 'RolledBack'],
);

const importStatus = object('The state of one import.', {
  ...partFields,
  output: optional(text('The Output, as `namespace/name`.')),
  revision: optional(text('The revision that the Stack has, if the Output has a rollout or an undo.')),
  heldBack: optional(heldBack),
  optional: optional(flag('True if the Stack goes on without it.')),
  remote: optional(flag('True if the Output is in another cluster.')),
});

export const stackStatus = object(
  'What the controller last saw. It holds no values but those of `api.status`.',
  {
    observedGeneration: optional(integer('The generation that this status describes.', { default: -1 })),
    conditions: optional(
      list(
        '`Ready`, and where they apply `Reconciling`, `Stalled`, `PruneHeld`, `Deprecated`, `RolloutHalted`, `Throttled`, `Contested` and `Suspended`.',
        condition,
      ),
    ),
    imports: optional(list('The state of each import.', importStatus)),
    resources: optional(list('The state of each member.', partStatus)),
    checks: optional(list('The state of each check.', partStatus)),
    outputs: optional(list('The state of each output.', partStatus)),
    inventory: optional(
      list('What pruning and teardown work from. An entry is written before its object is.', inventoryEntry),
    ),
    template: optional(
      object(
        'The revision of the template that the Stack runs.',
        {
          name: text('The StackTemplate.'),
          generation: integer('Its generation.'),
          revision: optional(text('Its revision.')),
          heldBack: optional(heldBack),
        },
        ATOMIC,
      ),
    ),
    acceptedParams: optional(
      freeForm('The params that a rule on `oldSelf` compares with, as they were last accepted.'),
    ),
    instanceStatus: optional(
      text("With `instanceRef`, the fields of the template's `api.status` as JSON. The instance's status shows them."),
    ),
    resolvedImports: optional(
      object(
        'Optional imports that have resolved. Losing one of them holds pruning until the spec changes.',
        {
          revision: text('The revision of spec and template under which they resolved.'),
          names: list('Their Outputs.', text('An Output, as `namespace/name`.')),
        },
        ATOMIC,
      ),
    ),
  },
  // Without a default here, that of observedGeneration would never apply.
  { default: {} },
);

export type Condition = Static<typeof condition>;
export type PartStatus = Static<typeof partStatus>;
export type HeldBack = Static<typeof heldBack>;
export type ImportStatus = Static<typeof importStatus>;
export type StackStatus = Static<typeof stackStatus>;
