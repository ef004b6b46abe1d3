import { keyOf, type Output, type Stack } from '@stackwire/api';
import { describeRef, groupOf, holds, isStack, type ObjectRef } from '@stackwire/api/kubernetes';
import { isProblem, Problem } from '@stackwire/engine';
import type { JsonObject } from '@stackwire/expr/json';
import type { Change, Forecast, Previewed } from '@stackwire/preview';
import type { ClusterSource } from '@stackwire/preview/dry-run';
import { certainPart, memberChange, objectChange, outputChange, type ObjectChange } from './fields.ts';

/** What `plan -o json` prints. It holds no sensitive value. */
export interface ChangeSet {
  /** The files' objects other than Stacks that would change, and any that would be refused. */
  files: (ObjectChange | Refusal)[];
  stacks: StackChange[];
  /** Importers of a changed Output that the user may not read. */
  unseen: Unseen[];
  breaks: boolean;
  /** Whether anything would be deleted or replaced. */
  deletes: boolean;
  /** False if something could not be read or tried. */
  complete: boolean;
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
  /** Whether it would be torn down and go. */
  deleted: boolean;
  changes: ObjectChange[];
  /** The objects of which it cannot be told whether they would change. */
  unknown: ObjectRef[];
  complete: boolean;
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

export function changeSet({ forecasts, placed }: Previewed, cluster: ClusterSource, refusals: Refusals): ChangeSet {
  const stored = placed.flatMap(({ outcome }) => (isProblem(outcome) ? [] : [outcome]));
  const files = placed.flatMap(({ ref, outcome }): ChangeSet['files'] => {
    if (isProblem(outcome)) return [{ action: 'refuse', ...ref, message: outcome.message }];
    if (outcome.action === 'unchanged' || outcome.unreadable || isStack(ref)) return [];
    // A template's effect shows in its Stacks, and the whole of a new object is in the file.
    return [{ ...objectChange(outcome), ...((ref.kind === 'StackTemplate' || !outcome.before) && { fields: [] }) }];
  });
  const inFiles = new Set(placed.filter(({ ref }) => isStack(ref)).map(({ ref }) => keyOf({ metadata: ref })));
  const written = [...stored, ...forecasts.flatMap(({ members }) => members)];
  const rightsChange = written.some(
    ({ action, ref }) =>
      action !== 'unchanged' && action !== 'delete' && groupOf(ref.apiVersion) === 'rbac.authorization.k8s.io',
  );
  const inDoubt = forecasts.some(({ gaps }) => gaps.length > 0);
  const stacks = withNestedTeardowns(forecasts)
    .map((forecast) => {
      const { key } = forecast;
      const refusal = refusals.get(key);
      return stackChange(forecast, {
        live: cluster.stack(key),
        inFiles: inFiles.has(key),
        refusal,
        rightsChange,
        inDoubt,
      });
    })
    .filter(
      ({ inFiles, changes, unknown, notes, ready, wasReady }) =>
        inFiles || changes.length + unknown.length + notes.length > 0 || (ready ?? wasReady) !== wasReady,
    );
  const unseen = [...written, ...forecasts.flatMap(({ outputs }) => outputs)].flatMap((change) =>
    unseenOf(change, cluster),
  );
  const unseenUsers = !cluster.seesAllStacks && files.some(({ kind }) => kind === 'StackTemplate');
  const actions = [...stored, ...stacks.flatMap(({ changes }) => changes)].map(({ action }) => action);
  return {
    files,
    stacks,
    unseen,
    breaks: stacks.some((stack) => stack.breaks) || files.some(({ action }) => action === 'refuse'),
    deletes: actions.includes('delete') || actions.includes('replace'),
    complete:
      stacks.every(({ complete }) => complete) &&
      unseen.length === 0 &&
      !unseenUsers &&
      !stored.some(({ unreadable }) => unreadable),
  };
}

/** What a pruned nested Stack takes with it is shown under the Stack that prunes it. */
function withNestedTeardowns(forecasts: Forecast[]): Forecast[] {
  const tornDown = new Map(
    forecasts.filter(({ idle }) => idle === 'deleting').map((forecast) => [forecast.key, forecast]),
  );
  const folded = new Set<string>();
  const fold = (forecast: Forecast): Forecast =>
    forecast.members.reduce((outer, { action, ref, member }) => {
      const found = action === 'delete' && isStack(ref) ? tornDown.get(keyOf({ metadata: ref })) : undefined;
      if (found === undefined) return outer;
      folded.add(found.key);
      const inner = fold(found);
      const why = inner.problem && new Problem('Deleting', `${describeRef(ref)} would stay: ${inner.problem.message}`);
      return {
        ...outer,
        problem: why ?? outer.problem,
        members: [
          ...inner.members.map((change) => ({ ...change, member: `${member}/${change.member}` })),
          ...outer.members,
        ],
        outputs: [...outer.outputs, ...inner.outputs],
        gaps: [...outer.gaps, ...inner.gaps],
      };
    }, forecast);
  return forecasts.map(fold).filter(({ key }) => !folded.has(key));
}

interface Circumstances {
  live: Stack | undefined;
  inFiles: boolean;
  refusal: Problem | 'unknown' | undefined;
  /** The plan itself changes RBAC, so today's refusal may not stand. */
  rightsChange: boolean;
  /** Something could not be read, so an unknown value may well be the present one. */
  inDoubt: boolean;
}

const isChange = (change: ObjectRef): change is ObjectChange => 'action' in change;

function stackChange(
  forecast: Forecast,
  { live, inFiles, refusal, rightsChange, inDoubt }: Circumstances,
): StackChange {
  const { key, idle, members, outputs } = forecast;
  const refused = isProblem(refusal) ? refusal : undefined;
  // A request of ours that failed says nothing about the Stack.
  const outage = forecast.problem?.reason === 'ApiError' ? forecast.problem : undefined;
  const problem = outage ? undefined : (forecast.problem ?? (rightsChange ? undefined : refused));
  const wasReady = live !== undefined && holds(live as JsonObject, 'Ready');
  const isOpaque = ({ unreadable, action }: Change): boolean =>
    unreadable === true && (action === 'update' || action === 'unchanged');
  const all = [
    ...members.map((change) => (isOpaque(change) ? change.ref : memberChange(change))),
    ...outputs.map(outputChange),
  ].map((change) => (inDoubt && isChange(change) ? certainPart(change) : change));
  const changes = all.filter(isChange).filter(({ action }) => action !== 'unchanged');
  const gaps = [
    ...forecast.gaps,
    ...(outage ? [`it could not be run to its end: ${outage.message}`] : []),
    ...(refusal === 'unknown' && changes.length > 0 ? ['you may not ask what its ServiceAccount is allowed'] : []),
  ];
  const notes = [
    ...(idle === 'suspended' ? ['it is suspended, so it writes nothing until it is resumed'] : []),
    ...forecast.notes,
    ...gaps,
    ...(refused && problem !== refused ? [`as RBAC is now, ${refused.message}`] : []),
  ];
  return {
    stack: key,
    inFiles,
    exists: live !== undefined,
    wasReady,
    ready: (idle ?? outage) && !problem ? null : !problem,
    breaks:
      problem !== undefined &&
      (wasReady || ((problem.state === 'Failed' || idle === 'deleting') && (inFiles || live === undefined))),
    reason: problem?.reason,
    message: problem?.message,
    deleted: idle === 'deleting' && !problem && !outage,
    changes,
    unknown: all.filter((change) => !isChange(change)),
    complete: gaps.length === 0,
    notes,
  };
}

function unseenOf({ action, ref, before }: Change, cluster: ClusterSource): Unseen[] {
  if (cluster.seesAllStacks || action === 'unchanged' || before?.kind !== 'Output') return [];
  const { importers: named = [], importerCount = 0 } = (before as Output).status ?? {};
  const importers = named.filter((key) => !cluster.stack(key));
  const more = Math.max(0, importerCount - named.length);
  return importers.length + more > 0 ? [{ output: keyOf({ metadata: ref }), importers, more }] : [];
}
