import type { Static } from 'typebox/type';
import { DELETION_POLICIES } from '../reasons.ts';
import { choice, flag, freeForm, integer, list, object, optional, text } from './fields.ts';

export const inventoryEntry = object('An object that the Stack applies or patches.', {
  apiVersion: text('The group and version that it was last written with.'),
  kind: text('Its kind.'),
  namespace: optional(text('Its namespace. Absent for a cluster-scoped kind.')),
  name: text('Its name.'),
  kubeconfigSecretRef: optional(
    object('Set for an object in another cluster: the Secret that leads there.', {
      name: text('Its name.'),
      key: optional(text('The key that holds the kubeconfig. Defaults to `value`.')),
    }),
  ),
  member: text('The member that wrote it.'),
  layer: integer('Its depth in the dependency order. Higher layers are deleted first.'),
  deletionPolicy: optional(
    choice(
      "The member's own policy, or a `Retain` inherited from the Stack. If absent, the Stack's applies.",
      DELETION_POLICIES,
    ),
  ),
  fieldManager: optional(text("Set for a `patch`: only this manager's fields belong to the Stack.")),
  takenFields: optional(
    list('Fields that a `patch` took by force. They keep their last value when it goes.', text('A field.')),
  ),
  completed: optional(text('For a Job, a digest of the manifest that ran to completion.')),
  uid: optional(
    text(
      'Its UID: for an object that two references may lead to, and for a completed Job, whose UID expressions still see once it is gone.',
    ),
  ),
  status: optional(freeForm('For a completed Job, its status, which expressions still see once the Job is gone.')),
  generated: optional(list('The keys of a Secret that `generate` has filled or found.', text('A key.'))),
  adopting: optional(flag('True until the fields that the manifest sets have been taken from their former managers.')),
  home: optional(text('For a member with `adopt` in another cluster: the home that the object was marked with.')),
  secretGoneAt: optional(text('When pruning found that the Secret which leads to the object had gone.')),
  holdsRetained: optional(flag('True for a Namespace or CRD that holds a retained object, and so stays.')),
});

export type InventoryEntry = Static<typeof inventoryEntry>;
