import { objectAt, type KubeObject } from '@stackwire/api/kubernetes';
import { digestOf } from './digest.ts';
import type { Field } from './managed-fields.ts';

// The fields that a patch took are recorded in status, where a Secret's key may not appear if it is sensitive. Such a key
// is recorded as a digest. The Secret's UID goes into it, so that status alone is not enough to test a guess.

const CONCEALED = 'digest:';

function digestsOfKeys(secret: KubeObject): Map<Field, string> {
  const fields = Object.keys(objectAt(secret, 'data')).map((key) => JSON.stringify(['f:data', `f:${key}`]));
  return new Map(fields.map((field) => [field, CONCEALED + digestOf([secret.metadata.uid, field])]));
}

/** The records of these fields of a Secret, which name none of its keys. */
export function concealKeys(fields: readonly Field[], secret: KubeObject): string[] {
  const digests = digestsOfKeys(secret);
  return fields.map((field) => digests.get(field) ?? field);
}

/** The field of each record. A concealed key that the object no longer has is left out. */
export function recordedFields(records: readonly string[], live: KubeObject): Map<string, Field> {
  const fields = new Map(records.filter((record) => !record.startsWith(CONCEALED)).map((field) => [field, field]));
  if (records.every((record) => fields.has(record))) return fields;
  const recorded = new Set(records);
  for (const [field, digest] of digestsOfKeys(live)) if (recorded.has(digest)) fields.set(digest, field);
  return fields;
}
