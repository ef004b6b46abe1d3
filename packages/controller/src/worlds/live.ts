import { keyIn, keyOf, type Output, type SecretKeyRef, type Stack } from '@stackwire/api';
import {
  groupOf,
  OUTPUTS,
  SECRETS,
  SERVICE_ACCOUNTS,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import {
  accountOf,
  isProblem,
  Problem,
  type ClusterFacts,
  type Imported,
  type ImportSource,
  type Kind,
  type ListQuery,
  type World,
} from '@stackwire/engine';
import { isPublishedBy, type Graph } from '@stackwire/engine/graph';
import { decodeData, digestOf } from '@stackwire/engine/manifest';
import type { Store } from '@stackwire/kube';
import { Access, type Cluster } from './access.ts';
import type { Memory } from './memory.ts';
import { forbidden, refusalOf } from './refusal.ts';
import type { Remotes } from './remotes.ts';
import type { Rights } from './rights.ts';

/** What all the Stacks of a running controller share. */
export interface LiveServices {
  cluster: Cluster;
  rights: Rights;
  graph: Graph;
  outputs: Store<Output>;
  /** The Secrets that hold secret values, and no others. */
  outputSecrets: Store<KubeObject>;
  /** Undefined unless other clusters are allowed. */
  remotes: Remotes | undefined;
  /** The controller's own user name. */
  self: string;
}

/** The cluster as one Stack sees it in one pass: the half of a World that writes nothing. */
export class LiveReader implements Omit<World, 'apply' | 'patch'> {
  readonly preview = false;
  /** As the Stack's ServiceAccount. */
  readonly access: Access;
  readonly #services: LiveServices;
  readonly #stack: Stack;
  readonly #memory: Memory;
  readonly #user: string;
  readonly #remotes = new Map<string, Promise<Access | Problem>>();
  readonly #opened: Access[] = [];
  #missedRemoteKind = false;

  constructor(services: LiveServices, stack: Stack, memory: Memory) {
    this.#services = services;
    this.#stack = stack;
    this.#memory = memory;
    const [namespace, account] = [stack.metadata.namespace, accountOf(stack)];
    this.#user = `system:serviceaccount:${namespace}:${account}`;
    this.access = new Access(services.cluster, memory, `ServiceAccount ${namespace}/${account}`, this.#user);
  }

  get reusedRead(): boolean {
    return [this.access, ...this.#opened].some((access) => access.reusedRead);
  }

  /** It depends on something in another cluster that no watch will announce. */
  get needsPolling(): boolean {
    return this.#missedRemoteKind || this.#opened.some((access) => access.unwatched);
  }

  get runsAsController(): boolean {
    return this.#user === this.#services.self;
  }

  cluster(): Promise<ClusterFacts | Problem> {
    this.#memory.listen('kinds/*');
    return this.#services.cluster.kinds.facts();
  }

  async kind(apiVersion: string, kind: string, remote?: SecretKeyRef): Promise<Kind | null | Problem> {
    if (remote === undefined) {
      this.#memory.listen(`kinds/${groupOf(apiVersion)}`);
      return this.#services.cluster.kinds.kind(apiVersion, kind);
    }
    const access = await this.#remote(remote);
    if (isProblem(access)) return access;
    this.#services.remotes?.refresh(access.cluster, groupOf(apiVersion));
    const found = await access.cluster.kinds.kind(apiVersion, kind);
    this.#missedRemoteKind ||= found === null;
    return found;
  }

  async read(ref: ObjectRef, remote?: SecretKeyRef): Promise<KubeObject | null | Problem> {
    const access = remote ? await this.#remote(remote) : this.access;
    if (isProblem(access)) return access;
    const resource = await access.resource(ref);
    if (isProblem(resource)) return resource;
    return remote
      ? access.read(ref, resource)
      : this.asAccount('get', resource, ref.namespace, () => access.read(ref, resource));
  }

  async list(query: ListQuery, remote?: SecretKeyRef): Promise<KubeObject[] | Problem> {
    const access = remote ? await this.#remote(remote) : this.access;
    if (isProblem(access)) return access;
    const resource = await access.resource(query);
    if (isProblem(resource)) return resource;
    return remote ? access.list(query) : this.asAccount('list', resource, query.namespace, () => access.list(query));
  }

  async import({ namespace, name, remote }: ImportSource): Promise<Imported | null | Problem> {
    const { graph, outputs, outputSecrets } = this.#services;
    const ownNamespace = this.#stack.metadata.namespace;
    const key = keyIn(namespace, name);
    const output = remote ? await this.#readRemoteOutput(namespace, name, remote) : outputs.get(key);
    if (isProblem(output)) return output;
    if (!output || (!remote && !graph.permits(key, ownNamespace))) return null;
    const secretName = output.spec.secretRef?.name;
    if (secretName === undefined) return { output, secret: null };
    // Across namespaces, exportTo is the consent. Anywhere else the reader needs the right to the Secret itself.
    if (!remote && namespace !== ownNamespace) {
      return { output, secret: outputSecrets.get(keyIn(namespace, secretName)) ?? null };
    }
    const secret = await this.read({ apiVersion: 'v1', kind: 'Secret', namespace, name: secretName }, remote);
    if (isProblem(secret)) return secret;
    if (secret !== null) return { output, secret };
    // The Output may have moved on to a new Secret since it was read.
    const latest = remote ? await this.#readRemoteOutput(namespace, name, remote) : outputs.get(key);
    if (isProblem(latest)) return latest;
    const rotated = latest?.spec.secretRef?.name !== secretName;
    return rotated ? this.import({ namespace, name, remote }) : { output, secret };
  }

  hasOutput(name: string): boolean {
    const output = this.#services.outputs.get(keyIn(this.#stack.metadata.namespace, name));
    return isPublishedBy(output, keyOf(this.#stack));
  }

  /** Whether the Stack's ServiceAccount exists. A change to that wakes the Stack. */
  async accountExists(): Promise<boolean | Problem> {
    const [namespace, name] = [this.#stack.metadata.namespace, accountOf(this.#stack)];
    this.#memory.listen(`account/${namespace}/${name}`);
    return this.#services.rights
      .accountExists(namespace, name)
      .catch((error: unknown) =>
        refusalOf(error, { who: 'the controller', verb: 'get', resource: SERVICE_ACCOUNTS, namespace, name }),
      );
  }

  /** Does something as the Stack's account, if there is one, and listens for whatever would lift a refusal. */
  async asAccount<T>(
    verb: string,
    resource: Resource,
    namespace: string | undefined,
    work: () => Promise<T>,
  ): Promise<T | Problem> {
    const exists = await this.accountExists();
    if (isProblem(exists)) return exists;
    if (exists) return this.awaitRemedy(await work(), namespace);
    const advice = 'it does not exist: create it, or set serviceAccountName';
    return forbidden({ who: this.access.who, verb, resource, namespace }, '', advice).with({ retry: false });
  }

  awaitRemedy<T>(result: T, namespace: string | undefined): T {
    if (!isProblem(result)) return result;
    if (result.reason === 'Forbidden') {
      for (const scope of ['', namespace ?? '']) this.#memory.listen(`rights/${scope}`);
    }
    if (result.reason === 'WaitingForObject' && namespace !== undefined) this.#memory.listen(`namespace/${namespace}`);
    return result;
  }

  async #readRemoteOutput(namespace: string, name: string, remote: SecretKeyRef): Promise<Output | null | Problem> {
    const kind = await this.kind(OUTPUTS.apiVersion, OUTPUTS.kind, remote);
    if (kind === null || isProblem(kind)) return kind;
    return (await this.read({ apiVersion: OUTPUTS.apiVersion, kind: OUTPUTS.kind, namespace, name }, remote)) as
      | Output
      | null
      | Problem;
  }

  #remote({ name, key = 'value' }: SecretKeyRef): Promise<Access | Problem> {
    const access = this.#remotes.get(`${name}/${key}`) ?? this.#connect(name, key);
    this.#remotes.set(`${name}/${key}`, access);
    return access;
  }

  async #connect(name: string, key: string): Promise<Access | Problem> {
    const { remotes } = this.#services;
    const { namespace } = this.#stack.metadata;
    const fail = (reason: Problem['reason'], message: string): Problem =>
      new Problem(reason, message).at('kubeconfigSecretRef');
    if (remotes === undefined) {
      return fail('InvalidSpec', 'other clusters are off: the controller needs --allow-remote-clusters');
    }
    const secret = await this.read({ apiVersion: SECRETS.apiVersion, kind: SECRETS.kind, namespace, name });
    if (isProblem(secret)) return secret.at('kubeconfigSecretRef');
    if (secret === null) return fail('WaitingForObject', `Secret ${namespace}/${name} does not exist: create it`);
    const kubeconfig = decodeData(secret)[key];
    if (typeof kubeconfig !== 'string') {
      return fail('WaitingForField', `Secret ${namespace}/${name} has no text under the key ${key}`);
    }
    const { cluster } = this.#memory.hold(`remote/${digestOf(kubeconfig)}`, () => remotes.open(kubeconfig));
    if (typeof cluster === 'string') {
      return fail('InvalidSpec', `the kubeconfig in Secret ${namespace}/${name} ${cluster}`);
    }
    const access = new Access(cluster, this.#memory, `the user of the kubeconfig in Secret ${namespace}/${name}`);
    this.#opened.push(access);
    return access;
  }
}
