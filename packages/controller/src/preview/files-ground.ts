import {
  builtinSchema,
  describeRef,
  groupKindOf,
  OUTPUTS,
  refOf,
  type KubeObject,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import { schemaFaults } from '@stackwire/api/validate';
import { Problem, type ClusterFacts, type Kind } from '@stackwire/engine';
import { namespaceLabelsOf } from '@stackwire/engine/graph';
import { mergeOver } from '@stackwire/engine/manifest';
import { formatPath } from '@stackwire/expr/json';
import { BUILTIN_KINDS } from './builtin-kinds.ts';
import type { Change, Ground, Intent } from './ground.ts';
import { hasUnknown, manifestToSend } from './predict.ts';

export interface FilesOptions {
  kubeVersion: string;
  /** As in Helm: `group/version`, which stands for all its kinds, or `group/version/Kind`. */
  apiVersions: readonly string[];
}

const BUILTIN_VERSIONS = new Set(BUILTIN_KINDS.map(({ apiVersion }) => apiVersion));
const BUILTIN_SCOPES = new Map(BUILTIN_KINDS.map((kind) => [groupKindOf(kind), kind.namespaced]));

/** An empty cluster that takes whatever is written. It serves Kubernetes' own kinds, and those of the files. */
export class FilesGround implements Ground {
  readonly concurrency = 1;
  readonly standsForRemotes = true;
  readonly stacks = new Map<string, never>();
  readonly outputs = new Map<string, never>();
  readonly #facts: ClusterFacts;
  /** Without its CRD, an object that names no namespace may be of a cluster-scoped kind, so any namespace finds it. */
  readonly #unplaced: Map<string, KubeObject[]>;

  constructor(files: KubeObject[], { kubeVersion, apiVersions }: FilesOptions) {
    const kinds = [...BUILTIN_KINDS, ...files].map(({ apiVersion, kind }) => `${apiVersion}/${kind}`);
    const served = new Set([...kinds, ...apiVersions]);
    const versions = [...new Set([...served].map((text) => text.replace(/\/[A-Z][^/]*$/, '')))].sort();
    this.#facts = {
      version: kubeVersion,
      apiVersions: () => versions,
      has: (apiVersion, kind) => served.has(`${apiVersion}/${kind}`) || served.has(apiVersion),
    };
    const unplaced = files.filter((object) => !object.metadata.namespace && !BUILTIN_SCOPES.has(groupKindOf(object)));
    this.#unplaced = Map.groupBy(unplaced, (object) => `${groupKindOf(object)}/${object.metadata.name}`);
  }

  namespaceLabels(name: string): Record<string, string> {
    return namespaceLabelsOf(name);
  }

  async cluster(): Promise<ClusterFacts> {
    return this.#facts;
  }

  /** A kind of any other group is taken to be installed, as `helm template` takes it. */
  async kind(apiVersion: string, kind: string): Promise<Kind | null> {
    if (BUILTIN_VERSIONS.has(apiVersion) && !this.#facts.has(apiVersion, kind)) return null;
    const namespaced = BUILTIN_SCOPES.get(groupKindOf({ apiVersion, kind }));
    return {
      namespaced: namespaced ?? true,
      schema: builtinSchema({ apiVersion, kind }),
      custom: namespaced === undefined,
    };
  }

  async read(ref: ObjectRef): Promise<KubeObject | null> {
    return this.#unplaced.get(`${groupKindOf(ref)}/${ref.name}`)?.at(-1) ?? null;
  }

  async list(): Promise<KubeObject[]> {
    return [];
  }

  async admit(object: KubeObject): Promise<{ change: Change; predicted: boolean }> {
    return { change: { action: 'create', ref: refOf(object), before: null, after: object }, predicted: false };
  }

  /** An object of the files under the same name is no conflict: it says what the cluster would add to the manifest. */
  async write({ write, current }: Intent): Promise<Change | Problem> {
    const manifest = manifestToSend(write, current);
    const after = current ? mergeOver(current, manifest, write.schema) : manifest;
    return (
      refusalOfOurs(after) ?? { action: current ? 'update' : 'create', ref: refOf(manifest), before: current, after }
    );
  }

  async remove(): Promise<never[]> {
    return [];
  }
}

function refusalOfOurs(object: KubeObject): Problem | undefined {
  if (object.apiVersion !== OUTPUTS.apiVersion || hasUnknown(object)) return undefined;
  const [fault] = schemaFaults({ ...object, status: null });
  const subject = describeRef(refOf(object));
  return (
    fault &&
    new Problem('Rejected', `the API server would refuse ${subject}: ${formatPath(fault.path)} ${fault.message}`)
  );
}
