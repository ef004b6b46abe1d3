import type { Assignment, ObjectMeta, Progress } from '@stackwire/api';
import { compareText } from '@stackwire/api/kubernetes';

// Who has which revision is the controller's own record, by UID. A consumer's name, namespace labels and status are all
// a tenant's to choose, and so decide nothing about that.

const ID_LENGTH = 8;

/** What one consumer has been given. */
export type Given = Omit<Assignment, 'consumers'>;

/** The random end of the Stack's UID. */
export function consumerId({ metadata }: { metadata: ObjectMeta }): string {
  return Buffer.from(metadata.uid?.slice(-12) ?? '', 'hex').toString('base64url');
}

const unpacked = new WeakMap<Assignment[], ReadonlyMap<string, Given>>();
const NOBODY: Assignment[] = [];

/** By `consumerId`. */
export function givenIn({ assignments = NOBODY }: Progress): ReadonlyMap<string, Given> {
  const known = unpacked.get(assignments);
  if (known !== undefined) return known;
  const given = new Map<string, Given>();
  for (const { consumers, ...rest } of assignments) {
    for (let at = 0; at < consumers.length; at += ID_LENGTH) given.set(consumers.slice(at, at + ID_LENGTH), rest);
  }
  unpacked.set(assignments, given);
  return given;
}

/** The same text for the same state, so that an unchanged rollout is not written. */
export function pack(given: ReadonlyMap<string, Given>): Assignment[] | undefined {
  const groups = Map.groupBy(given, ([, { revision, since, uncounted }]) => `${revision} ${since} ${uncounted}`);
  const assignments = [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, members]) => ({
      ...members[0]![1],
      consumers: members
        .map(([id]) => id)
        .sort()
        .join(''),
    }));
  return assignments.length > 0 ? assignments : undefined;
}

/** The revision of a consumer. One in another cluster has no ID. */
export function revisionOf(progress: Progress, id: string | undefined): string {
  return givenIn(progress).get(id ?? '')?.revision ?? progress.stable;
}

export function revisionsInUse(progress: Progress | undefined): Set<string> {
  if (progress === undefined) return new Set();
  return new Set([progress.stable, progress.target, ...(progress.assignments ?? []).map(({ revision }) => revision)]);
}
