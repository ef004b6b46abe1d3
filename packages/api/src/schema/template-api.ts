import type { Static } from 'typebox/type';
import { DEFAULT_SERVICE_ACCOUNT, VERSION } from '../names.ts';
import { ATOMIC, freeForm, list, object, optional, text, type Rule, type Schema } from './fields.ts';
import { OBJECT_NAME } from './name-formats.ts';

const LOWER_CASE_WORD: Schema = {
  maxLength: 63,
  pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$',
  patternErrorMessage: 'must be lower-case letters, digits and "-", starting with a letter',
};

export const templateApi = object(
  'Makes the template a kind of its own, whose `spec` is `paramsSchema`. Setting or changing it takes the right to create CRDs.',
  {
    group: text('The API group, such as `platform.example.com`. It cannot change.', { ...OBJECT_NAME, maxLength: 189 }),
    kind: text('The kind, such as `WebApp`. It cannot change.', {
      maxLength: 59,
      pattern: '^[A-Z][a-zA-Z0-9]*$',
      patternErrorMessage: 'must be letters and digits, starting with a capital',
    }),
    version: optional(text('The version. It cannot change.', { ...LOWER_CASE_WORD, default: VERSION })),
    plural: optional(
      text(
        'The name of the resource. Defaults to the plural of `kind`, in lower case. It cannot change.',
        LOWER_CASE_WORD,
      ),
    ),
    shortNames: optional(list('Short names for kubectl.', text('A short name.', LOWER_CASE_WORD), { maxItems: 16 })),
    serviceAccountName: optional(
      text("The account, in each instance's namespace, that its Stack runs as.", {
        ...OBJECT_NAME,
        default: DEFAULT_SERVICE_ACCOUNT,
      }),
    ),
    status: optional(freeForm("Fields of each instance's status. They follow the rules of an output's `values`.")),
    columns: optional(
      list('Fields of `status` that `kubectl get` shows.', text('A field.', { maxLength: 63 }), { maxItems: 16 }),
    ),
  },
);

const same = (field: string): string => `self.api.${field} == oldSelf.api.${field}`;

/** With `.?`, the API server's estimate of the cost would ignore `maxLength`. */
export const KEEPS_ITS_KIND: Rule = {
  rule:
    `!has(oldSelf.api) || (has(self.api) && ${['group', 'kind', 'version'].map(same).join(' && ')} && ` +
    `(has(self.api.plural) ? has(oldSelf.api.plural) && ${same('plural')} : !has(oldSelf.api.plural)))`,
  message: 'group, kind, version and plural cannot change or be removed: create another template for another kind',
  fieldPath: '.api',
};

export const instanceRef = object(
  'The instance that this Stack is kept for. Only the controller may set or change it.',
  {
    apiVersion: text('Its group and version.', { maxLength: 253 }),
    kind: text('Its kind.', { maxLength: 63 }),
    name: text('Its name, which expressions see as `stack.name`.', OBJECT_NAME),
  },
  ATOMIC,
);

export type TemplateApi = Static<typeof templateApi>;
