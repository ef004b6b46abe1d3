// What `status`, `graph`, `apply` and the page know of a Stack. The page imports this file, so it imports only types.
import type { PartStatus, State } from '@stackwire/api';

/** `Unknown`: the controller has not reported on the current spec. */
export type StackState = Exclude<State, 'Excluded'> | 'Unknown';

/** Stacks and Outputs are named `namespace/name` throughout. A view holds no params and no secret value. */
export interface StackView {
  key: string;
  namespace: string;
  name: string;
  state: StackState;
  reason: string;
  message: string;
  /** When it last became, or stopped being, Ready. */
  since?: string | undefined;
  serviceAccountName: string;
  template?: string | undefined;
  /** The Stack that applies this one as a member. */
  parent?: string | undefined;
  /** The conditions other than Ready that ask for attention, and any OlderRevision. */
  notices: { type: string; message: string }[];
  /** The Secrets that lead its members to other clusters. An expression stands for those that are not known yet. */
  clusters?: string[] | undefined;
  imports: ImportView[];
  resources: MemberView[];
  checks: PartView[];
  outputs: PartView[];
  /** The other Stacks that hold it up. */
  waitsFor: string[];
  /** What holds it up and lies in no other Stack. */
  causes: Cause[];
}

export interface PartView extends Omit<PartStatus, 'state'> {
  state: State | 'Unknown';
}

export interface ImportView extends PartView {
  /** Absent when `when` excludes the import. */
  output?: string | undefined;
  origin?: Origin | undefined;
  /** The Stack that publishes or declares the Output. */
  producer?: string | undefined;
  optional: boolean;
  /** False only where it is certain that the Output is not exported to this Stack. */
  permitted: boolean;
}

/** Where an Output comes from. `hidden`: from a namespace that is not visible. */
export type Origin = 'stack' | 'hand-written' | 'missing' | 'hidden' | 'remote';

export interface MemberView extends PartView {
  /** The first few objects that it has written, as `Kind name`. */
  objects: string[];
  objectCount: number;
  /** The Stacks among all its objects. */
  nested: string[];
}

export interface Advice {
  advice: string;
  /** A command to run, which `advice` leads up to. */
  command?: string;
}

export interface Cause extends Advice {
  /** The Stack to look at. */
  stack: string;
  reason: string;
  message: string;
}

export type Views = (key: string) => StackView | undefined;

export interface RootCause extends Cause {
  /** The Stacks that lead to it, from the one asked about to `stack`. */
  path: string[];
}

/** Follows a Stack's wait to each of its ends, nearest first. */
export function rootCauses(start: string, views: Views, most = Infinity): RootCause[] {
  const reachedFrom = new Map<string, string | undefined>([[start, undefined]]);
  const found: RootCause[] = [];
  for (const key of reachedFrom.keys()) {
    const view = views(key);
    for (const cause of view?.causes ?? []) {
      if (found.length >= most) return found;
      const path = [];
      for (let step: string | undefined = key; step !== undefined; step = reachedFrom.get(step)) path.push(step);
      found.push({ ...cause, path: path.reverse() });
    }
    for (const next of view?.waitsFor ?? []) if (!reachedFrom.has(next)) reachedFrom.set(next, key);
  }
  const view = views(start);
  if (found.length > 0 || view === undefined || view.state === 'Ready') return found;
  // No end was reached, as when a nested Stack imports what its parent publishes only once it is ready.
  const advice = `These Stacks wait for each other: ${[...reachedFrom.keys()].join(', ')}. Remove an import or a dependsOn between them.`;
  return [{ stack: start, reason: view.reason, message: view.message, advice, path: [start] }];
}

/** For every Stack whose wait has an end, the nearest: one walk for all, where `rootCauses` would make one for each. */
export function nearestCauses(views: ReadonlyMap<string, StackView>): Map<string, Cause> {
  const waiters = waitersOf(views);
  const nearest = new Map(
    [...views.values()].flatMap(({ key, causes }) => (causes[0] ? [[key, causes[0]] as const] : [])),
  );
  for (const [key, cause] of nearest) {
    for (const waiter of waiters(key)) if (!nearest.has(waiter)) nearest.set(waiter, cause);
  }
  return nearest;
}

/** Looks up the Stacks that wait directly for a Stack. */
export function waitersOf(views: ReadonlyMap<string, StackView>): (key: string) => string[] {
  const waits = [...views.values()].flatMap(({ key, waitsFor }) => waitsFor.map((on) => ({ key, on })));
  const byAwaited = Map.groupBy(waits, ({ on }) => on);
  return (awaited) => byAwaited.get(awaited)?.map(({ key }) => key) ?? [];
}

/** A part's message, without the part's own name or another's story. */
export function gistOf({ heldBy, message }: PartView): string {
  if (heldBy) return `waits for ${heldBy.noun} "${heldBy.name}"`;
  return message.replace(/^(import|resource|check|output) "[^"]*"[:,] /, '');
}

export function isSuspended({ notices }: StackView): boolean {
  return notices.some(({ type }) => type === 'Suspended');
}

export function splitKey(key: string): [namespace: string, name: string] {
  const slash = key.indexOf('/');
  return [key.slice(0, slash), key.slice(slash + 1)];
}

/** What is to be said of an import's Output beyond its name, if anything. */
export function remarkOn({ origin, permitted }: Pick<ImportView, 'origin' | 'permitted'>): string | undefined {
  if (!permitted) return 'not exported';
  return origin && ORIGIN_REMARKS[origin];
}

const ORIGIN_REMARKS: Record<Origin, string | undefined> = {
  stack: undefined,
  'hand-written': 'written by hand',
  missing: 'does not exist',
  hidden: 'not visible from here',
  remote: 'in another cluster',
};
