import type { Static } from 'typebox/type';
import { anything, ATOMIC, flag, integer, list, mapOf, object, optional, rules, text, type Schema } from './fields.ts';
import { orExpression, VARIABLE } from './name-formats.ts';
import { kubeconfigSecretRef } from './references.ts';
import { notEmpty, oneVerb } from './rules.ts';

/** Describes a verb's fields and constrains none, since each may be an expression. The compiler checks them. */
function described(descriptions: Record<string, string>): Schema {
  const entries = Object.entries(descriptions).map(([name, description]) => [name, anything(description)]);
  return { properties: Object.fromEntries(entries) as Record<string, Schema> };
}

const TARGET = {
  apiVersion: 'The group and version, such as `apps/v1`.',
  kind: 'The kind, such as `Deployment`.',
  namespace: "Defaults to the Stack's namespace. Ignored for a cluster-scoped kind.",
};

const READ = {
  ...TARGET,
  name: 'The name of the object.',
  optional: 'If true, the variable is null while the object or its kind is absent. Otherwise the member waits.',
};

const LIST = {
  ...TARGET,
  allNamespaces: 'If true, lists in every namespace.',
  selector: 'A label selector, with `matchLabels` and `matchExpressions`. Without one, every object is listed.',
  optional: 'If true, the list is empty while the kind is absent. Otherwise the member waits.',
};

const fields = {
  name: text('The variable by which expressions use this member.', VARIABLE),
  read: optional(anything('Watches one object. The variable is that object.', described(READ))),
  list: optional(
    anything(
      'Watches the objects of one kind. The variable is a list of them, sorted by namespace and name.',
      described(LIST),
    ),
  ),
  apply: optional(
    anything(
      'A manifest to create and own, by server-side apply with conflicts forced. The variable is the live object.',
    ),
  ),
  patch: optional(
    anything(
      'A partial manifest. The Stack owns these fields of an object that it never creates or deletes. The variable is the live object.',
    ),
  ),
  value: optional(anything('Any value, which the variable then names.', { nullable: true })),
  when: optional(
    anything('A condition. If false, the member is excluded: its variable is null and its objects are pruned.'),
  ),
  forEach: optional(
    anything(
      'A list or map. The verb runs once for each entry, with `each.key` and `each.value`, and the variable is the list of results.',
    ),
  ),
  readyWhen: optional(
    anything('A condition on `self` that replaces the default readiness. With `forEach`, it must hold for each entry.'),
  ),
  dependsOn: optional(
    list('Members that must be ready, or excluded, before each run of this one.', text('The name of a member.')),
  ),
  deletionPolicy: optional(
    text(
      "For `apply`: `Delete`, or `Retain` to leave the object in place. Defaults to the Stack's policy. For `patch`: `Retain` leaves the patched fields, and the default is always `Delete`. May be an expression over `params` and `stack`.",
      orExpression({ pattern: '^(Delete|Retain)$', patternErrorMessage: 'must be Delete or Retain' }),
    ),
  ),
  adopt: optional(
    flag(
      "For `apply`: takes over an existing object that is in no other Stack's inventory, with the fields that `kubectl apply` owned in it.",
    ),
  ),
  createOnly: optional(
    list(
      'For `apply`: paths that are set at creation and afterwards left to others.',
      text('A path, such as `spec.replicas` or `spec.containers[name=app].image`.'),
    ),
  ),
  recreate: optional(
    flag(
      'For `apply`: deletes and creates the object again when an update is invalid but a fresh create is valid. Never with `Retain`. A running Job finishes first.',
    ),
  ),
  generate: optional(
    mapOf(
      'For `apply` of a Secret: keys to fill, once, with random letters and digits. Existing values are kept.',
      object('How to fill one key.', {
        length: optional(integer('The number of characters. Defaults to 32.', { minimum: 1, maximum: 4096 })),
      }),
    ),
  ),
  overlay: optional(
    object('For `apply` and `patch`: lets someone else tune the manifest, within limits.', {
      from: optional(
        anything('A partial manifest to merge over the rendered one: a map, YAML text, or null for none.', {
          nullable: true,
        }),
      ),
      allow: list(
        'The paths under which the overlay may set fields.',
        text('A path, such as `spec.template.spec.containers[*].resources`.'),
      ),
    }),
  ),
  forceConflicts: optional(flag('For `patch`: takes fields that another manager owns.')),
  kubeconfigSecretRef: optional(kubeconfigSecretRef),
};

export const member = object('A name and exactly one verb: `read`, `list`, `apply`, `patch` or `value`.', fields, {
  ...ATOMIC,
  ...rules(oneVerb(Object.keys(fields)), notEmpty('when'), notEmpty('readyWhen'), notEmpty('forEach')),
});

export type Member = Static<typeof member>;
export type ReadField = keyof typeof READ;
export type ListField = keyof typeof LIST;
