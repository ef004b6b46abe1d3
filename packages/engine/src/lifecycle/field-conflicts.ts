import { describeRef, hasCode, isSecret, type ObjectRef } from '@stackwire/api/kubernetes';
import { Problem } from '../evaluate/outcome.ts';

export interface FieldConflict {
  field: string;
  manager: string;
}

/** The fields that an apply without force was refused, and who has each. None for any other error. */
export function fieldConflictsOf(error: unknown): FieldConflict[] {
  const causes = hasCode(error, 409) ? (error.status?.details?.causes ?? []) : [];
  return causes
    .filter(({ reason }) => reason === 'FieldManagerConflict')
    .map(({ field = '', message = '' }) => ({
      field: field.replace(/^\./, ''),
      manager: /"(.*?)"/.exec(message)?.[1] ?? message,
    }));
}

export function fieldConflict(ref: ObjectRef, conflicts: FieldConflict[]): Problem {
  // The key of a Secret may have been computed from a sensitive value.
  const shown = conflicts
    .slice(0, 5)
    .map(({ field, manager }) => `${isSecret(ref) ? field.split('.')[0] : field} belongs to "${manager}"`);
  const advice = 'remove the field from that manager, or set forceConflicts: true';
  return new Problem('Conflict', `in ${describeRef(ref)}, ${shown.join(', ')}; ${advice}`);
}
