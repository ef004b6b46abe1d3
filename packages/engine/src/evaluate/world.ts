import type { DeletionPolicy, LabelSelector, Output, SecretKeyRef } from '@stackwire/api';
import type { KubeObject, ObjectRef, Schema } from '@stackwire/api/kubernetes';
import type { WriteOptions } from '../compile/program.ts';
import type { ImportResult } from './imports.ts';
import type { Problem } from './outcome.ts';

/** All that evaluation can reach, on behalf of one Stack. Methods return problems and never reject. */
export interface World {
  /** Nothing is really written, so values may be `(known after apply)`. */
  readonly preview: boolean;
  cluster(): Promise<ClusterFacts | Problem>;
  /** Null if the kind is not served. `remote` names the kubeconfig of another cluster. */
  kind(apiVersion: string, kind: string, remote?: SecretKeyRef): Promise<Kind | null | Problem>;
  /** Null if the object does not exist. */
  read(ref: ObjectRef, remote?: SecretKeyRef): Promise<KubeObject | null | Problem | Unseen>;
  list(query: ListQuery, remote?: SecretKeyRef): Promise<KubeObject[] | Problem | Unseen>;
  apply(write: Write): Promise<Written | Problem>;
  patch(write: Write): Promise<Written | Problem>;
  /** Null if the Output is missing or not exported to the Stack. All imports are asked for in one instant. */
  import(source: ImportSource): Promise<Imported | null | Problem | Unseen>;
  /** Whether the Stack has already published this Output. */
  hasOutput(name: string): boolean;
  /** In a preview: whether an object that `read` or `list` gave is only predicted, as in `Written`. */
  isPredicted?(object: KubeObject): boolean;
}

/** Only in a preview: there may be something, but what it holds cannot be known. */
export type Unseen = 'unseen';

export interface ClusterFacts {
  version: string;
  apiVersions(): string[];
  has(apiVersion: string, kind: string): boolean | Problem;
}

export interface Kind {
  namespaced: boolean;
  schema: Schema;
  /** Defined by a CRD. */
  custom: boolean;
}

export interface ListQuery {
  apiVersion: string;
  kind: string;
  /** Absent for all namespaces, and for a cluster-scoped kind. */
  namespace: string | undefined;
  selector: LabelSelector;
}

/** One object that an `apply` or a `patch` wants. */
export interface Write {
  verb: 'apply' | 'patch';
  member: string;
  layer: number;
  /** Whole: its namespace is set, its scalars fit the schema, and for an `apply` it bears the Stack's mark. */
  manifest: KubeObject;
  schema: Schema;
  /** The member's own, if it has one. */
  deletionPolicy: DeletionPolicy | undefined;
  options: WriteOptions;
  /** How the Stack's imports came out in this pass. */
  imports: readonly ImportResult[];
  /** Of a Secret: even the keys of its data come from a sensitive value. */
  sensitiveKeys?: boolean;
}

export interface Written {
  object: KubeObject;
  /** Only a prediction: it counts as ready, and what the cluster would add to it is unknown. */
  predicted?: boolean;
}

export interface ImportSource {
  namespace: string;
  name: string;
  remote: SecretKeyRef | undefined;
}

export interface Imported {
  output: Output;
  /** What its `secretRef` names, if that exists. */
  secret: KubeObject | null;
}
