import {
  ACCOUNT_MARK,
  FIELD_MANAGER,
  OUTPUT_SECRET_TYPE,
  type ExportTo,
  type Output,
  type Stack,
} from '@stackwire/api';
import {
  emptyManifest,
  hasCode,
  identityOf,
  isSecret,
  markOf,
  OUTPUTS,
  refTo,
  SECRETS,
  withMark,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import {
  accountOf,
  hasApplied,
  readyFinding,
  refusalOf,
  secretOfOutput,
  stamp,
  type Attempt,
  type ObjectAddress,
} from '@stackwire/engine';
import { asPredicted, isPredicted } from '@stackwire/engine/manifest';
import { Unknown, UNKNOWN_TEXT, withUnknownKeys } from '@stackwire/expr/json';
import type { Journal } from './journal.ts';
import type { Simulation } from './simulation.ts';

/** Names the user of the command line in a refusal. */
export const USER = 'you';

/** The user's rights are not the Stack's, so what the user may not see is unknown rather than refused. Gives the refusal. */
export function gapOf(error: unknown, attempt: Omit<Attempt, 'who'>): string {
  if (!hasCode(error, 403)) throw error;
  return refusalOf(error, { ...attempt, who: USER }).fact;
}

export async function getOrUnknown(
  simulation: Simulation,
  journal: Journal,
  resource: Resource,
  ref: ObjectRef,
): Promise<KubeObject | null | Unknown> {
  const identity = identityOf(ref);
  const found = await simulation.get(ref).catch((error: unknown) => {
    simulation.unreadable.set(identity, gapOf(error, { verb: 'get', resource, ...ref }));
    return null;
  });
  const gap = simulation.unreadable.get(identity);
  if (gap === undefined) return found;
  journal.gaps.add(gap);
  return new Unknown();
}

/** An object that a Stack writes. What may not be read, or is only in the files, is taken to be its own unless another has it. */
export async function getOrStandIn(
  simulation: Simulation,
  journal: Journal,
  { resource, ref, manager }: ObjectAddress,
  stack: string,
): Promise<KubeObject | null> {
  const found = await getOrUnknown(simulation, journal, resource, ref);
  const object = found instanceof Unknown ? simulation.peek(ref) : found;
  const applying = manager === FIELD_MANAGER;
  if (object === null || (object && !(simulation.source.offline && applying))) return object;
  const applier = (object ? markOf(object) : simulation.source.applierOf?.(ref)) ?? '';
  const taken = hasApplied(simulation.stack(applier), ref);
  if (object && taken && isPredicted(object)) return object;
  const owner = taken && !object ? applier : applying && stack;
  const generated = journal.entries.get(identityOf(ref))?.generated?.map((key) => [key, new Unknown()]);
  // A patched Secret has keys of its own, and an applied one still has what was generated for it.
  const data = !applying && isSecret(ref) ? withUnknownKeys() : generated && Object.fromEntries(generated);
  const standIn = object ?? { ...emptyManifest(ref), ...(data && { data }) };
  const marked = asPredicted(owner ? withMark(standIn, owner) : standIn);
  simulation.putQuietly(ref, marked);
  return marked;
}

/** Stands in for an Output of which nothing can be known. */
export function unknownOutput(
  key: string,
  exportTo: ExportTo | undefined,
  annotations: Record<string, string> = {},
): KubeObject {
  const { metadata, ...type } = emptyManifest(refTo(OUTPUTS, key));
  const status = { conditions: [stamp(readyFinding(undefined))] };
  return {
    ...type,
    metadata: { ...metadata, annotations },
    spec: { values: new Unknown(), exportTo },
    status,
  } as KubeObject;
}

/** Stands in for an Output's Secret, as the Stack that now publishes the Output would have made it. */
export function unknownSecret(output: Output, publisher: Stack | undefined): KubeObject {
  const { metadata, ...type } = emptyManifest(refTo(SECRETS, secretOfOutput(output) ?? ''));
  const keys = output.spec.secretRef?.keys ?? [UNKNOWN_TEXT];
  return {
    ...type,
    metadata: { ...metadata, annotations: publisher ? { [ACCOUNT_MARK]: accountOf(publisher) } : {} },
    type: OUTPUT_SECRET_TYPE,
    data: Object.fromEntries(keys.map((key) => [key, new Unknown()])),
  };
}
