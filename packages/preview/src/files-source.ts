import { API_VERSION } from '@stackwire/api';
import {
  ApiError,
  builtinSchema,
  groupKindOf,
  isStack,
  withoutManagedFields,
  type Discovered,
  type KindSchema,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import { schemaFaults } from '@stackwire/api/validate';
import type { ClusterFacts } from '@stackwire/engine';
import { namespaceLabelsOf } from '@stackwire/engine/graph';
import { formatPath, hasUnknown } from '@stackwire/expr/json';
import { BUILTIN_KINDS } from './builtin-kinds.ts';
import { changeOf, type Change } from './change.ts';
import type { Source } from './source.ts';

export interface FilesOptions {
  kubeVersion: string;
  /** As in Helm: `group/version`, which stands for all its kinds, or `group/version/Kind`. */
  apiVersions: readonly string[];
}

const BUILTIN_VERSIONS = new Set(BUILTIN_KINDS.map(({ apiVersion }) => apiVersion));
const BUILTIN_SCOPES = new Map(BUILTIN_KINDS.map((kind) => [groupKindOf(kind), kind.namespaced]));

function resourceFor(apiVersion: string, kind: string): Resource {
  const namespaced = BUILTIN_SCOPES.get(groupKindOf({ apiVersion, kind })) ?? true;
  return { apiVersion, kind, plural: `${kind.toLowerCase()}s`, namespaced };
}

/** An empty cluster that takes whatever is written. It serves Kubernetes' own kinds, and those of the files. */
export class FilesSource implements Source {
  readonly concurrency = 1;
  readonly offline = true;
  readonly #facts: ClusterFacts;
  /** Without its CRD, an object that names no namespace may be of a cluster-scoped kind, so any namespace finds it. */
  readonly #unplaced: Map<string, KubeObject[]>;

  constructor(files: KubeObject[], { kubeVersion, apiVersions }: FilesOptions) {
    const kinds = [...BUILTIN_KINDS, ...files].map(({ apiVersion, kind }) => `${apiVersion}/${kind}`);
    const served = new Set([...kinds, ...apiVersions]);
    this.#facts = {
      version: kubeVersion,
      apiVersions: [...new Set([...served].map((text) => text.replace(/\/[A-Z][^/]*$/, '')))].sort(),
      find: (apiVersion, kind) =>
        served.has(`${apiVersion}/${kind}`) || served.has(apiVersion) ? resourceFor(apiVersion, kind) : 'absent',
    };
    const unplaced = files.filter((object) => !object.metadata.namespace && !BUILTIN_SCOPES.has(groupKindOf(object)));
    this.#unplaced = Map.groupBy(unplaced, (object) => `${groupKindOf(object)}/${object.metadata.name}`);
  }

  stack = (): undefined => undefined;
  output = (): undefined => undefined;
  allStacks = (): never[] => [];
  publishedBy = (): never[] => [];
  list = async (): Promise<never[]> => [];
  dryRun = async (): Promise<undefined> => undefined;

  namespaceLabels(name: string): Record<string, string> {
    return namespaceLabelsOf(name);
  }

  async facts(): Promise<ClusterFacts> {
    return this.#facts;
  }

  /** A kind of any other group is taken to be installed, as `helm template` takes it. */
  async discover(apiVersion: string, kind: string): Promise<Discovered> {
    return BUILTIN_VERSIONS.has(apiVersion) ? this.#facts.find(apiVersion, kind) : resourceFor(apiVersion, kind);
  }

  async schemaOf(resource: Resource): Promise<KindSchema> {
    return { schema: builtinSchema(resource), custom: !BUILTIN_SCOPES.has(groupKindOf(resource)) };
  }

  async get(ref: ObjectRef): Promise<KubeObject | null> {
    return this.#unplaced.get(`${groupKindOf(ref)}/${ref.name}`)?.at(-1) ?? null;
  }

  /** A Stack that was copied from a cluster starts afresh. */
  async admit(object: KubeObject): Promise<Change> {
    const { status: _, ...fresh } = object;
    return changeOf(null, isStack(object) ? (fresh as KubeObject) : object);
  }

  checkStorable(object: KubeObject): void {
    if (object.apiVersion !== API_VERSION || hasUnknown(object)) return;
    const [fault] = schemaFaults({ ...withoutManagedFields(object), status: null });
    if (fault) throw ApiError.fromStatus(422, { message: `${formatPath(fault.path)} ${fault.message}` });
  }
}
