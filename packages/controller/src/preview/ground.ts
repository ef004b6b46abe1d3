import type { InventoryEntry, Output, Stack } from '@stackwire/api';
import type { KubeObject, ObjectRef } from '@stackwire/api/kubernetes';
import type { ClusterFacts, Kind, ListQuery, Problem, Setup, Write } from '@stackwire/engine';

/** What would become of one object. */
export interface Change {
  /** `retain` leaves the object as it is; `release` takes a patch's fields off it. */
  action: 'create' | 'update' | 'replace' | 'unchanged' | 'delete' | 'retain' | 'release';
  ref: ObjectRef;
  before: KubeObject | null;
  after: KubeObject | null;
}

/** The Stack on whose behalf something is asked. */
export interface Actor {
  stack: Stack;
  setup: Setup;
  /** Says what could not be seen or tried. */
  note(text: string): void;
}

export interface Intent {
  actor: Actor;
  write: Write;
  /** The object as it would be by then. Null too if it may not be read. */
  current: KubeObject | null;
  /** The Stack that `current`'s mark names, unless that one would have let it go. */
  marked: Stack | undefined;
  /** Its namespace would exist, though perhaps not yet. */
  namespaceComing: boolean;
}

/** What a preview starts from, and never changes: a cluster, or nothing but files. */
export interface Ground {
  /** How many Stacks are worth running side by side. */
  readonly concurrency: number;
  /** Whether objects from the files stand for other clusters too. */
  readonly standsForRemotes: boolean;
  /** Those that can be seen, by `namespace/name`. */
  readonly stacks: ReadonlyMap<string, Stack>;
  readonly outputs: ReadonlyMap<string, Output>;
  /** Undefined if they cannot be seen. */
  namespaceLabels(name: string): Record<string, string> | undefined;
  cluster(): Promise<ClusterFacts | Problem>;
  kind(apiVersion: string, kind: string): Promise<Kind | null | Problem>;
  read(ref: ObjectRef): Promise<KubeObject | null | Problem>;
  list(query: ListQuery): Promise<KubeObject[] | Problem>;
  /** An object from the files, as it would be once stored. */
  admit(object: KubeObject, kind: Kind): Promise<{ change: Change; predicted: boolean } | Problem>;
  write(intent: Intent): Promise<Change | Problem>;
  /** What pruning these entries would do, while the Stack goes on wanting those that are `staying`. */
  remove(entries: InventoryEntry[], actor: Actor, staying: InventoryEntry[]): Promise<(Change & { member: string })[]>;
}
