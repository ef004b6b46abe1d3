import { keyOf, type Output, type Stack } from '@stackwire/api';
import { groupOf, holds, isStack, type ObjectRef } from '@stackwire/api/kubernetes';
import type { Change, ClusterReader, Forecast, Previewed } from '@stackwire/controller';
import { isProblem, type Problem } from '@stackwire/engine';
import type { JsonObject } from '@stackwire/expr/json';
import { memberChange, objectChange, outputChange, type ObjectChange } from './fields.ts';

/** What `plan -o json` prints. It holds no sensitive value. */
export interface ChangeSet {
  /** The files' objects other than Stacks that would change, and any that would be refused. */
  files: (ObjectChange | Refusal)[];
  stacks: StackChange[];
  /** Importers of a changed Output that the user may not read. */
  unseen: Unseen[];
  breaks: boolean;
}

export interface Refusal extends ObjectRef {
  action: 'refuse';
  message: string;
}

export interface StackChange {
  stack: string;
  /** False for one that the files only reach. */
  inFiles: boolean;
  exists: boolean;
  wasReady: boolean;
  /** Whether it would be Ready; null if it is not run. */
  ready: boolean | null;
  breaks: boolean;
  reason?: string | undefined;
  message?: string | undefined;
  changes: ObjectChange[];
  notes: string[];
}

export interface Unseen {
  output: string;
  importers: string[];
  /** Those that the Output counts and does not name. */
  more: number;
}

/** What the Stack's account would be refused, by Stack. */
export type Refusals = ReadonlyMap<string, Problem | 'unknown' | undefined>;

export function changeSet({ forecasts, placed }: Previewed, cluster: ClusterReader, refusals: Refusals): ChangeSet {
  const files = placed.flatMap(({ ref, outcome }): ChangeSet['files'] => {
    if (isProblem(outcome)) return [{ action: 'refuse', ...ref, message: outcome.message }];
    if (outcome.action === 'unchanged' || isStack(ref)) return [];
    // A template's effect shows in its Stacks, and the whole of a new object is in the file.
    return [{ ...objectChange(outcome), ...((ref.kind === 'StackTemplate' || !outcome.before) && { fields: [] }) }];
  });
  const inFiles = new Set(placed.filter(({ ref }) => isStack(ref)).map(({ ref }) => keyOf({ metadata: ref })));
  const written = [
    ...placed.flatMap(({ outcome }) => (isProblem(outcome) ? [] : [outcome])),
    ...forecasts.flatMap(({ members }) => members),
  ];
  const rightsChange = written.some(
    ({ action, ref }) => action !== 'unchanged' && groupOf(ref.apiVersion) === 'rbac.authorization.k8s.io',
  );
  const stacks = forecasts
    .map((forecast) => {
      const { key } = forecast;
      return stackChange(forecast, {
        live: cluster.stacks.get(key),
        inFiles: inFiles.has(key),
        refusal: refusals.get(key),
        rightsChange,
      });
    })
    .filter(
      (stack) =>
        stack.inFiles ||
        stack.changes.length + stack.notes.length > 0 ||
        (stack.ready ?? stack.wasReady) !== stack.wasReady,
    );
  const unseen = [...written, ...forecasts.flatMap(({ outputs }) => outputs)].flatMap((change) =>
    unseenOf(change, cluster),
  );
  const breaks = stacks.some((stack) => stack.breaks) || files.some(({ action }) => action === 'refuse');
  return { files, stacks, unseen, breaks };
}

interface Circumstances {
  live: Stack | undefined;
  inFiles: boolean;
  refusal: Problem | 'unknown' | undefined;
  /** The plan itself changes RBAC, so today's refusal may not stand. */
  rightsChange: boolean;
}

const IDLE_NOTES = {
  suspended: ['it is suspended, so it writes nothing until it is resumed'],
  deleting: ['it is being deleted, so it writes nothing'],
  unknown: [],
};

function stackChange(forecast: Forecast, { live, inFiles, refusal, rightsChange }: Circumstances): StackChange {
  const { key, idle, held, members, outputs } = forecast;
  const refused = isProblem(refusal) ? refusal : undefined;
  // A request of ours that failed says nothing about the Stack.
  const outage = forecast.problem?.reason === 'ApiError' ? forecast.problem : undefined;
  const problem = outage ? undefined : (forecast.problem ?? (rightsChange ? undefined : refused));
  const wasReady = live !== undefined && holds(live as JsonObject, 'Ready');
  const changes = [...members.map(memberChange), ...outputs.map(outputChange)].filter(
    ({ action }) => action !== 'unchanged',
  );
  const notes = [
    ...(idle ? IDLE_NOTES[idle] : []),
    ...(held ? [`${held.reason}: ${held.message}`] : []),
    ...forecast.notes,
    ...(outage ? [`it could not be run to its end: ${outage.message}`] : []),
    ...(refused && problem !== refused ? [`as RBAC is now, ${refused.message}`] : []),
    ...(refusal === 'unknown' && changes.length > 0 ? ['you may not ask what its ServiceAccount is allowed'] : []),
  ];
  return {
    stack: key,
    inFiles,
    exists: live !== undefined,
    wasReady,
    ready: (idle ?? outage) && !problem ? null : !problem,
    breaks: problem !== undefined && (wasReady || (problem.state === 'Failed' && (inFiles || live === undefined))),
    reason: problem?.reason,
    message: problem?.message,
    changes,
    notes,
  };
}

function unseenOf({ action, ref, before }: Change, cluster: ClusterReader): Unseen[] {
  if (cluster.seesAllStacks || action === 'unchanged' || before?.kind !== 'Output') return [];
  const { importers: named = [], importerCount = 0 } = (before as Output).status ?? {};
  const importers = named.filter((key) => !cluster.stacks.has(key));
  const more = Math.max(0, importerCount - named.length);
  return importers.length + more > 0 ? [{ output: keyOf({ metadata: ref }), importers, more }] : [];
}
