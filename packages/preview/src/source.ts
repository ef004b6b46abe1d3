import type { LabelSelector } from '@stackwire/api';
import type { KubeObject, ObjectRef, Resource, Schema } from '@stackwire/api/kubernetes';
import type { Cache, Cluster, OnPage, Problem } from '@stackwire/engine';
import type { NamespaceLabels } from '@stackwire/engine/graph';
import type { ObjectClient } from '@stackwire/kube';
import type { Change } from './change.ts';

/** What a preview starts from, and never changes: a cluster, or nothing but files. A 403 is about the user. */
export interface Source
  extends
    Pick<Cluster, 'facts' | 'discover' | 'schemaOf'>,
    Pick<Cache, 'stack' | 'allStacks' | 'output' | 'publishedBy'> {
  /** How many Stacks are worth running side by side. */
  readonly concurrency: number;
  /** The files' objects stand for what any cluster has, and for what it would add to a manifest of the same name. */
  readonly offline: boolean;
  namespaceLabels(name: string): NamespaceLabels;
  /** The Stack whose inventory says that it applied the object. Only asked about one that may not be read. */
  applierOf?(ref: ObjectRef): string | undefined;
  /** With its `managedFields`, and the same object each time. */
  get(ref: ObjectRef): Promise<KubeObject | null>;
  list(
    resource: Resource,
    namespace: string | undefined,
    selector: LabelSelector,
    onPage?: OnPage,
  ): Promise<KubeObject[]>;
  /** An object from the files, as it would be once stored. */
  admit(object: KubeObject, schema: Schema): Promise<Change | Problem>;
  /** Makes requests about one object by dry run. Undefined if there is no server that serves its kind. */
  dryRun<T>(ref: ObjectRef, requests: (object: ObjectClient) => Promise<T>): Promise<T | undefined>;
  /** Throws if the object could not be stored, for a cause that no dry run would show. */
  checkStorable(object: KubeObject): void;
}
