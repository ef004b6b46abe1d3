import type { Static } from 'typebox/type';
import { DELETION_POLICIES } from '../reasons.ts';
import { choice, flag, freeForm, integer, list, object, optional, text } from './fields.ts';

export const inventoryEntry = object('An object that the Stack applies or patches.', {
  apiVersion: text('The group and version that it was last written with.'),
  kind: text('Its kind.'),
  namespace: optional(text('Its namespace. Absent for a cluster-scoped kind.')),
  name: text('Its name.'),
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
  uid: optional(text('For a completed Job, its UID, which expressions still see once the Job is gone.')),
  status: optional(freeForm('For a completed Job, its status, which expressions still see once the Job is gone.')),
  generated: optional(list('The keys of a Secret that `generate` has filled or found.', text('A key.'))),
  adopting: optional(flag('True until the fields that the manifest sets have been taken from their former managers.')),
  holdsRetained: optional(flag('True for a Namespace or CRD that holds a retained object, and so stays.')),
});

export type InventoryEntry = Static<typeof inventoryEntry>;
