import type { Static } from 'typebox/type';
import { ATOMIC, choice, list, mapOf, object, optional, text } from './fields.ts';
import { OBJECT_NAME, orExpression, SECRET_KEY } from './name-formats.ts';

export const namespaceSelector = object(
  'Selects namespaces by their labels. An empty selector matches every namespace.',
  {
    matchLabels: optional(mapOf('Labels that must all be present with these values.', text('A label value.'))),
    matchExpressions: optional(
      list(
        'Requirements that must all hold.',
        object('A requirement on one label.', {
          key: text('The label.'),
          operator: choice('How the label is compared.', ['In', 'NotIn', 'Exists', 'DoesNotExist']),
          values: optional(list('The values for `In` and `NotIn`.', text('A label value.'))),
        }),
      ),
    ),
  },
  ATOMIC,
);

export const kubeconfigSecretRef = object(
  "Reads or writes in another cluster, with the kubeconfig in this Secret of the Stack's namespace. The controller must run with `--allow-remote-clusters`, and for `apply` and `patch` with `--allow-remote-writes` too.",
  {
    name: text(
      "The Secret, which is read as the Stack's account. May be an expression; in an import, over `params` and `stack`.",
      orExpression(OBJECT_NAME),
    ),
    key: optional(text('The key that holds the kubeconfig. Defaults to `value`.', SECRET_KEY)),
  },
);

export type LabelSelector = Static<typeof namespaceSelector>;
export type SecretKeyRef = Static<typeof kubeconfigSecretRef>;
