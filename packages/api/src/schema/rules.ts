// The API server runs every rule on every write of a Stack, its status included, so each must be cheap.
// A field with no type can be reached only through dyn(self).
import { isJsonObject, own, type Json } from '@stackwire/expr/json';
import { VERBS } from '../names.ts';
import type { Rule } from './fields.ts';

/** Comparing each import with each is quadratic. Longer lists are left to the webhook and the controller. */
const MOST_IMPORTS_COMPARED = 16;
const BODY_LISTS = ['imports', 'resources', 'checks', 'outputs'];

const count = (fields: readonly string[]): string =>
  fields.map((field) => `(has(dyn(self).${field}) ? 1 : 0)`).join(' + ');

/** `has()` does not see `value: null`, but `size()` counts it, and no other field of a member can be null. */
export function oneVerb(memberFields: readonly string[]): Rule {
  const others = memberFields.filter((field) => !VERBS.some((verb) => verb === field));
  return {
    rule: `${count(VERBS)} == 1 || (${count(VERBS)} == 0 && size(dyn(self)) > ${count(others)})`,
    message: `needs exactly one verb of ${VERBS.join(', ')} (kubectl apply drops "value: null": write null as an expression)`,
    holds: (self) => VERBS.filter((verb) => own(self, verb) !== undefined).length === 1,
  };
}

export function notEmpty(field: string): Rule {
  return {
    rule: `!has(dyn(self).${field}) || dyn(self).${field} != ''`,
    message: 'is empty: YAML reads a leading ! as a tag, so put such a condition in quotes',
    fieldPath: `.${field}`,
    holds: (self) => own(self, field) !== '',
  };
}

const variableOf = (item: string): string => `(has(${item}.__as__) ? ${item}.__as__ : ${item}.name)`;

export const DISTINCT_VARIABLES: Rule = {
  // The estimated cost of `in` does not grow with the longest possible string, as that of `==` does.
  rule:
    `size(self) < 2 || size(self) > ${MOST_IMPORTS_COMPARED} || ` +
    `self.all(a, self.exists_one(b, ${variableOf('a')} in [${variableOf('b')}]))`,
  message: 'two imports have the same variable: give one another name with "as"',
  holds: (self) => {
    const variables = asList(self)
      .filter(isJsonObject)
      .map((item) => own(item, 'as') ?? own(item, 'name'))
      .filter((variable) => variable !== undefined);
    return new Set(variables).size === variables.length;
  },
};

export const TEMPLATE_OR_BODY: Rule = {
  rule: `!has(self.templateRef) || ${BODY_LISTS.map((name) => `(!has(self.${name}) || size(self.${name}) == 0)`).join(' && ')}`,
  message: `cannot be combined with ${BODY_LISTS.join(', ')}: the template supplies those`,
  fieldPath: '.templateRef',
  holds: (self) =>
    own(self, 'templateRef') === undefined || BODY_LISTS.every((name) => asList(own(self, name)).length === 0),
};

export const STAYS_IMMUTABLE: Rule = {
  rule: '!has(oldSelf.immutable) || !oldSelf.immutable || self == oldSelf',
  message: "this template is immutable: create another, and move each Stack's templateRef to it",
};

export const NEVER_CHANGES: Rule = { rule: 'self == oldSelf', message: 'cannot change' };

function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}
