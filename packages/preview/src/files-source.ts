import { API_VERSION } from '@stackwire/api';
import {
  ApiError,
  ANY_KIND_SCHEMA,
  groupKindOf,
  isStack,
  withoutManagedFields,
  type Discovered,
  type KindSchema,
  type KubeObject,
  type ObjectRef,
  type Resource,
  type Schema,
} from '@stackwire/api/kubernetes';
import { schemaFaults } from '@stackwire/api/validate';
import type { ClusterFacts } from '@stackwire/engine';
import { namespaceLabelsOf } from '@stackwire/engine/graph';
import { formatPath, hasUnknown, UNKNOWN_TEXT } from '@stackwire/expr/json';
import { BUILTIN_KINDS, schemaOfBuiltin } from './builtin-kinds.ts';
import { judgeField, unknownFields } from './unknown-fields.ts';
import { changeOf, type Change } from './change.ts';
import type { Source } from './source.ts';

export interface FilesOptions {
  kubeVersion: string;
  /** As in Helm: `group/version`, which stands for all its kinds, or `group/version/Kind`. */
  apiVersions: readonly string[];
}

const BUILTIN_VERSIONS = new Set(BUILTIN_KINDS.map(({ apiVersion }) => apiVersion));
const BUILTIN = new Map(BUILTIN_KINDS.map((kind) => [groupKindOf(kind), kind]));

function resourceFor(apiVersion: string, kind: string): Resource {
  const { plural = `${kind.toLowerCase()}s`, namespaced = true } = BUILTIN.get(groupKindOf({ apiVersion, kind })) ?? {};
  return { apiVersion, kind, plural, namespaced };
}

/** An empty cluster that takes whatever is written, unless a field is misspelt. It serves Kubernetes' own kinds, and those of the files. */
export class FilesSource implements Source {
  readonly concurrency = 1;
  readonly offline = true;
  /** Of the fields that were written and that only a later Kubernetes could know. */
  readonly warnings = new Set<string>();
  readonly #facts: ClusterFacts;
  /** Those of Kubernetes' own kinds that have been asked for, as each is before it is written. */
  readonly #schemas = new Map<string, Schema>();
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
    const unplaced = files.filter((object) => !object.metadata.namespace && !BUILTIN.has(groupKindOf(object)));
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
    const schema = await schemaOfBuiltin(resource);
    if (schema && resource.apiVersion !== API_VERSION) {
      this.#schemas.set(`${resource.apiVersion}/${resource.kind}`, schema);
    }
    return { schema: schema ?? ANY_KIND_SCHEMA, custom: !BUILTIN.has(groupKindOf(resource)) };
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
    for (const { path, field, allowed } of unknownFields(
      object,
      this.#schemas.get(`${object.apiVersion}/${object.kind}`),
    )) {
      if (field.includes(UNKNOWN_TEXT)) continue;
      const { advice, warning } = judgeField(field, allowed, true);
      const message = `${object.kind} has no field ${formatPath(path)}${advice}`;
      if (!warning) throw ApiError.fromStatus(422, { message });
      this.warnings.add(message);
    }
    if (object.apiVersion !== API_VERSION || hasUnknown(object)) return;
    const [fault] = schemaFaults({ ...withoutManagedFields(object), status: null });
    if (fault) throw ApiError.fromStatus(422, { message: `${formatPath(fault.path)} ${fault.message}` });
  }
}
