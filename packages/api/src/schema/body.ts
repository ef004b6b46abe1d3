import type { Static, TObject } from 'typebox/type';
import { contractFields } from './contract.ts';
import { anything, ATOMIC, BY_NAME, choice, flag, list, object, optional, rules, text } from './fields.ts';
import { member } from './member.ts';
import { NAMESPACE_NAME, OBJECT_NAME, orExpression, VARIABLE } from './name-formats.ts';
import { kubeconfigSecretRef, namespaceSelector } from './references.ts';
import { rolloutFields } from './rollout.ts';
import { DISTINCT_VARIABLES, notEmpty } from './rules.ts';

const maxItems = 500;
const EARLY = 'May hold expressions over `params` and `stack`.';

const importDeclaration = object(
  "One Output to use. The variable is the map of the Output's values and secret values.",
  {
    name: text(`The name of the Output. ${EARLY}`, orExpression(OBJECT_NAME)),
    namespace: optional(
      text(`The namespace of the Output. Defaults to the Stack's. ${EARLY}`, orExpression(NAMESPACE_NAME)),
    ),
    as: optional(text('The variable by which expressions use this import. Defaults to `name`.', VARIABLE)),
    optional: optional(flag('If true, the variable is null while the Output is unavailable, and the Stack goes on.')),
    waitForReady: optional(
      flag('If true, the whole Stack is held while the Output is not Ready. Otherwise it uses the last good values.'),
    ),
    when: optional(anything('A condition over `params` and `stack`. If false, the variable is null.')),
    kubeconfigSecretRef: optional(kubeconfigSecretRef),
  },
  rules(notEmpty('when')),
);

const check = object(
  'A condition that holds the Stack back while it is false.',
  {
    name: text('Names the check in status and messages.', {
      maxLength: 63,
      pattern: '^[a-zA-Z0-9_][-a-zA-Z0-9_.]*$',
      patternErrorMessage: 'must be letters, digits, "-", "_" and ".", not starting with "-" or "."',
    }),
    expression: anything('The condition that must hold.'),
    message: optional(text('What to report while it does not. May hold expressions.')),
    blocks: optional(
      choice(
        'What waits for the check. With `Writes`, the default, the Stack writes nothing, so the check may not use an `apply` or `patch` member. With `Outputs`, only those wait.',
        ['Writes', 'Outputs'],
      ),
    ),
  },
  { ...ATOMIC, ...rules(notEmpty('expression')) },
);

const outputDeclaration = object(
  "One Output to publish in the Stack's namespace.",
  {
    name: text(`The name of the Output. ${EARLY}`, orExpression(OBJECT_NAME)),
    values: optional(anything('A map of values, or one expression that gives a map. Types are kept.')),
    secretValues: optional(
      anything('A map of strings, or one expression that gives one. They are kept in a Secret, not in the Output.'),
    ),
    exportTo: optional(
      object('The other namespaces that may import the Output: the union of both fields.', {
        namespaces: optional(anything(`A list of namespaces, where \`"*"\` is all of them. ${EARLY}`)),
        namespaceSelector: optional(namespaceSelector),
      }),
    ),
    dependsOn: optional(
      list(
        'Members that every write of the Output waits for. Without it, the Output is created once all members are ready, and then follows its expressions.',
        text('The name of a member.'),
      ),
    ),
    when: optional(anything('A condition over `params` and `stack`. If false, the Output is not published.')),
    ...contractFields,
    ...rolloutFields,
  },
  { ...ATOMIC, ...rules(notEmpty('when')) },
);

/** The four lists that a Stack and a StackTemplate share. */
export const bodyFields = {
  imports: optional(
    list('Outputs to use. The Stack writes nothing until the required ones are available.', importDeclaration, {
      maxItems,
      ...rules(DISTINCT_VARIABLES),
    }),
  ),
  resources: optional(
    list('The members. Their order comes from their expressions, not from their position.', member, {
      maxItems,
      ...BY_NAME,
    }),
  ),
  checks: optional(list('Conditions that hold back writes or outputs.', check, { maxItems, ...BY_NAME })),
  outputs: optional(list('Outputs to publish.', outputDeclaration, { maxItems, ...BY_NAME })),
};

export type Import = Static<typeof importDeclaration>;
export type Check = Static<typeof check>;
export type OutputDeclaration = Static<typeof outputDeclaration>;
export type StackBody = Static<TObject<typeof bodyFields>>;
