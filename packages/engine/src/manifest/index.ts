export { leaveToOthers } from './create-only.ts';
export { digestOf, quickDigestOf, shorten } from './digest.ts';
export { INTERIM_OWNER, withInterimOwner, withoutInterimOwner } from './interim-owner.ts';
export { completedJob, isRunning, withoutTtl } from './job.ts';
export {
  disown,
  fieldsOfOthers,
  fieldsOwnedBy,
  fieldsTakenFrom,
  fieldsUnder,
  inheritFromKubectl,
  leavesOf,
  setsField,
  withoutFields,
} from './managed-fields.ts';
export { mergeOver } from './overlay.ts';
export { plainText } from './path-pattern.ts';
export { decodeData, encodeData, fillGenerated, foldStringData, randomText } from './secret.ts';
export { formatSelector, matchesSelector } from './selector.ts';
export { concealKeys, recordedFields } from './taken-fields.ts';
export { clip } from './text.ts';
