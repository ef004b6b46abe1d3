import { STACK_MARK, type Output } from '@stackwire/api';
import { isSecret, markOf, objectAt, type KubeObject, type ObjectRef } from '@stackwire/api/kubernetes';
import { substanceOf, type Change, type MemberChange, type OutputChange } from '@stackwire/controller';
import { isOutputReady } from '@stackwire/engine';
import { decodeData } from '@stackwire/engine/manifest';
import type { Json, JsonObject, Path } from '@stackwire/expr/json';
import { MASK, maskText } from '../mask.ts';
import { differences, type Difference } from './diff.ts';

export interface FieldChange {
  field: string;
  before?: Json | undefined;
  after?: Json | undefined;
}

export interface ObjectChange extends ObjectRef {
  action: Change['action'];
  member?: string;
  fields: FieldChange[];
}

/** Whether the value at this path of a live Secret is sensitive. Its annotations are: kubectl copies the data there. */
function isSecretPath([section, field, key]: Path): boolean {
  if (section === 'metadata') return field === 'annotations' && key !== STACK_MARK;
  return section === 'data' || section === 'stringData';
}

const shown = ({ field, before, after }: Difference): FieldChange => ({ field, before, after });

function masked({ field, before, after }: Difference, text: string | null | undefined): FieldChange {
  return {
    field,
    before: before === undefined ? undefined : MASK,
    after: after === undefined ? undefined : maskText(text),
  };
}

/** The fields that would change, with sensitive values masked. */
export function objectChange({ action, ref, before, after }: Change): ObjectChange {
  if (after === null || action === 'retain' || action === 'unchanged') return { action, ...ref, fields: [] };
  // A replacement is only a manifest, so what it lacks is mostly defaults that would come back.
  const isDefault = (found: Difference): boolean =>
    action === 'replace' && found.after === undefined && found.path[0] !== 'data';
  const texts = isSecret(ref) ? decodeData(after) : {};
  const fields = differences(before ? substanceOf(before) : undefined, substanceOf(after))
    .filter((found) => !isImplied(found.path, before) && !isDefault(found))
    .map((found) =>
      isSecret(ref) && isSecretPath(found.path) ? masked(found, texts[String(found.path[1])]) : shown(found),
    );
  return { action, ...ref, fields };
}

/** Where even a Secret's keys are sensitive, its data is one field. */
export function memberChange(change: MemberChange): ObjectChange {
  const { fields, ...rest } = { ...objectChange(change), member: change.member };
  const outside = fields.filter(({ field }) => !change.write?.sensitiveKeys || !/^data\b/.test(field));
  const data = { field: 'data', before: change.before ? MASK : undefined, after: MASK };
  return { ...rest, fields: outside.length < fields.length ? [data, ...outside] : fields };
}

/** A new object's name is in its heading, and its mark goes without saying. */
function isImplied([section, field, key]: Path, before: KubeObject | null): boolean {
  if (section !== 'metadata') return false;
  if (key === 'kubectl.kubernetes.io/last-applied-configuration') return true;
  return before === null && (field === 'name' || field === 'namespace' || key === STACK_MARK);
}

export function outputChange({ action, ref, before, after, secretValues }: OutputChange): ObjectChange {
  if (after === null) return { action, ...ref, fields: [] };
  const view = (output: KubeObject | null, secrets: JsonObject): JsonObject => {
    if (output === null) return { ready: true, stack: markOf(after) ?? '' };
    const { secretRef: _, ...spec } = objectAt(output, 'spec');
    const ready = isOutputReady(output as Output);
    return {
      ...spec,
      ...(Object.keys(secrets).length > 0 && { secretValues: secrets }),
      ready,
      stack: markOf(output) ?? '',
    };
  };
  const fields = differences(view(before, secretValues.before), view(after, secretValues.after)).map((found) =>
    found.path[0] === 'secretValues' ? masked(found, secretValues.after[String(found.path[1])]) : shown(found),
  );
  return { action, ...ref, fields };
}
