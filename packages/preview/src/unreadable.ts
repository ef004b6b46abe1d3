import { ACCOUNT_MARK, OUTPUT_SECRET_TYPE, type ExportTo, type Output, type Stack } from '@stackwire/api';
import {
  emptyManifest,
  hasCode,
  identityOf,
  OUTPUTS,
  refTo,
  SECRETS,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import { accountOf, readyFinding, refusalOf, secretOfOutput, stamp, type Attempt } from '@stackwire/engine';
import { Unknown, UNKNOWN_TEXT } from '@stackwire/expr/json';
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
