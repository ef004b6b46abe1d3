import { setMaxListeners } from 'node:events';
import {
  FIELD_MANAGER,
  keyIn,
  keyOf,
  namespaceOf,
  type Output,
  type SecretKeyRef,
  type Stack,
  type StackTemplate,
} from '@stackwire/api';
import {
  EVENTS,
  isTerminating,
  NAMESPACES,
  OUTPUTS,
  pathOf,
  provesAbsent,
  refOf,
  refTo,
  SECRETS,
  STACKS,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import {
  accountOf,
  describeAccount,
  didNotHappen,
  essenceOf,
  importerOf,
  isProblem,
  Problem,
  readObject,
  reconcile,
  secretOfOutput,
  serve,
  userOf,
  type Backend,
  type Cache,
  type Contest,
  type PassResult,
  type Snapshot,
  type Topic,
} from '@stackwire/engine';
import { decodeData, digestOf, quickDigestOf, randomText } from '@stackwire/engine/manifest';
import { isJsonObject, type JsonObject } from '@stackwire/expr/json';
import { listAll, METADATA_ONLY, type ApiRequest } from '@stackwire/kube';
import type { PassShare } from '../scheduling/pass-share.ts';
import type { Cause } from './causes.ts';
import { LiveCluster, type PassResources } from './cluster.ts';
import { confirmOutputs, confirmTemplate, type CachedImport } from './confirm.ts';
import { Contests } from './contests.ts';
import { MOST_REMOTES } from './remotes.ts';
import type { Services, StackState } from './services.ts';
import { Warnings } from './warnings.ts';
import { Writes } from './writes.ts';

const AS_MANAGER = { fieldManager: FIELD_MANAGER };

/** The cluster, for one pass over one Stack. */
export class LiveBackend implements Backend {
  readonly local: LiveCluster;
  readonly home: string | undefined;
  readonly cache: Cache;
  readonly writes: Writes;
  readonly share: PassShare;
  readonly #services: Services;
  readonly #snapshot: Snapshot;
  readonly #state: StackState;
  readonly #stop = new AbortController();
  readonly #resources: PassResources;
  readonly #remotes = new Map<string, Promise<LiveCluster | Problem>>();
  readonly #opened: LiveCluster[] = [];
  readonly #madeSecrets: string[] = [];
  /** The cached Outputs that the Stack's imports name, as they were when the pass began. */
  readonly #imported: CachedImport[];
  readonly #template: StackTemplate | undefined;
  #inputsConfirmed: Promise<boolean> | undefined;
  #readsHold = true;

  constructor(services: Services, snapshot: Snapshot, state: StackState, cause: Cause, share: PassShare) {
    const { stack, setup } = snapshot;
    this.#services = services;
    this.#snapshot = snapshot;
    this.#state = state;
    this.home = services.home();
    this.cache = services.cache;
    this.share = share;
    this.writes = new Writes(services.causes, state.throttle, cause);
    this.#resources = {
      subscriptions: state.subscriptions,
      writes: this.writes,
      share,
      signal: this.#stop.signal,
      contests: () => this.#history.contests,
      warn: (ref, text) => {
        const news = this.#history.warnings.news(ref, text);
        if (news !== undefined) this.log('warn', news, 'the API server warns of a member');
      },
    };
    setMaxListeners(0, this.#stop.signal);
    this.local = new LiveCluster(services.cluster, this.#resources, describeAccount(stack), { user: userOf(stack) });
    this.#imported = [...(this.cache.graph.node(setup.key)?.imports.keys() ?? [])].map((key) => {
      const output = services.caches.outputs.get(key);
      const name = output && serve(output, importerOf(setup, this.cache.graph))?.secretRef?.name;
      const secret = name === undefined ? undefined : services.caches.secrets.get(keyIn(namespaceOf(key), name));
      return { key, output, secretVersion: secret?.metadata.resourceVersion };
    });
    this.#template = services.caches.templates.get(stack.spec.templateRef?.name ?? '');
  }

  get #history(): { contests: Contests; warnings: Warnings } {
    return this.#state.subscriptions.hold('history', () => ({
      contests: new Contests(),
      warnings: new Warnings(),
      close() {},
    }));
  }

  /** It depends on something in another cluster that no watch will announce. */
  get needsPolling(): boolean {
    return this.#opened.some(({ unwatched }) => unwatched);
  }

  /** Runs the pass. If that throws, no further request of it leaves. */
  async run(): Promise<PassResult> {
    try {
      return await this.#state.subscriptions.during(() => reconcile(this.#snapshot, this));
    } catch (error) {
      this.#stop.abort();
      throw error;
    } finally {
      for (const key of this.#madeSecrets) this.#services.pendingSecrets.delete(key);
    }
  }

  remote({ name, key = 'value' }: SecretKeyRef): Promise<LiveCluster | Problem> {
    const cluster = this.#remotes.get(`${name}/${key}`) ?? this.#connect(name, key);
    this.#remotes.set(`${name}/${key}`, cluster);
    return cluster;
  }

  accountExists(): Promise<boolean> {
    const { stack, setup } = this.#snapshot;
    this.wakeOn(`account/${setup.namespace}/${accountOf(stack)}`);
    return this.#services.rights.accountExists(setup.namespace, accountOf(stack));
  }

  patchStack(stack: Stack, patch: { finalizers: string[] } | { status: JsonObject }): Promise<Stack> {
    const { namespace, name, resourceVersion } = stack.metadata;
    const path = pathOf(STACKS, namespace, name) + ('status' in patch ? '/status' : '');
    const body =
      'status' in patch ? { ...patch, metadata: { resourceVersion } } : { metadata: { ...patch, resourceVersion } };
    return this.#services.caches.stacks.write(keyOf(stack), async () => {
      const written = await this.#request<Stack>({ verb: 'patch', path, query: AS_MANAGER, body });
      // The same spec object, so that it is neither compiled nor kept twice.
      return { ...written, spec: stack.spec };
    });
  }

  async confirm({ metadata: { namespace, name, resourceVersion } }: Stack): Promise<boolean> {
    // Reads are confirmed each time: a `recreate` asks in the middle of a pass, and more are made after it.
    const reads = [this.local, ...this.#opened].map((cluster) => cluster.confirmReads());
    const [inputs, ...fresh] = await Promise.all([(this.#inputsConfirmed ??= this.#confirmInputs()), ...reads]);
    this.#readsHold &&= fresh.every(Boolean);
    const current = await this.#services.cluster.client.get(STACKS, namespace, name, { accept: METADATA_ONLY });
    return inputs && this.#readsHold && current?.metadata.resourceVersion === resourceVersion;
  }

  fetchOutput(key: string): Promise<Output | undefined> {
    const { namespace, name } = refTo(OUTPUTS, key);
    return this.#services.caches.outputs
      .write(key, () => this.#request<Output>({ verb: 'get', path: pathOf(OUTPUTS, namespace, name) }))
      .catch((error: unknown) => (provesAbsent(error, name) ? undefined : Promise.reject(error)));
  }

  fetchStacks(namespace: string): Promise<Stack[]> {
    return listAll<Stack>(this.#services.cluster.client, { resource: STACKS, namespace });
  }

  async syncOutputs(): Promise<void> {
    for (const key of this.#state.unsureOutputs ?? []) {
      await this.fetchOutput(key);
      this.#state.unsureOutputs?.delete(key);
    }
  }

  async putOutput(output: Output): Promise<void> {
    const { namespace, name, resourceVersion } = output.metadata;
    const address = { ref: refOf(output), manager: FIELD_MANAGER, content: quickDigestOf(essenceOf(output)) };
    if (!this.writes.allows(address)) return;
    const [verb, path] = resourceVersion
      ? (['update', pathOf(OUTPUTS, namespace, name)] as const)
      : (['create', pathOf(OUTPUTS, namespace)] as const);
    const request = (): Promise<Output> => this.#request({ verb, path, query: AS_MANAGER, body: output });
    try {
      await this.#services.caches.outputs.write(keyOf(output), () => this.writes.trace(address.ref, request));
    } catch (error) {
      if (!didNotHappen(error)) (this.#state.unsureOutputs ??= new Set()).add(keyOf(output));
      throw error;
    }
    this.writes.count(address);
  }

  async deleteOutput({ metadata: { namespace, name, uid, resourceVersion } }: Output): Promise<void> {
    const body = { preconditions: { uid, resourceVersion } };
    await this.#request({ verb: 'delete', path: pathOf(OUTPUTS, namespace, name), body });
  }

  wholeOutput(cached: Output): Promise<Output | undefined> {
    return this.#services.caches.wholeOutput(cached);
  }

  secretOf(output: Output): Promise<KubeObject | null> {
    return this.#services.caches.wholeSecret(secretOfOutput(output));
  }

  async createOutputSecret(secret: KubeObject): Promise<void> {
    const [key, path] = [keyOf(secret), pathOf(SECRETS, secret.metadata.namespace)];
    this.#madeSecrets.push(key);
    this.#services.pendingSecrets.add(key);
    await this.#services.caches.secrets.write(key, () =>
      this.#request({ verb: 'create', path, query: AS_MANAGER, body: secret }),
    );
  }

  async namespaceExists(name: string): Promise<boolean> {
    if (this.#services.caches.namespaces.get(name) !== undefined) return true;
    // The cache may only be late.
    const selection = { resource: NAMESPACES, fieldSelector: `metadata.name=${name}`, metadataOnly: true };
    return listAll(this.#services.cluster.client, selection).then(
      (found) => found.length > 0,
      () => true,
    );
  }

  async createEvent(event: KubeObject): Promise<void> {
    for (const body of [event, ...this.#services.generated.copiesOf(event, this.#snapshot.stack)]) {
      await this.#request({ verb: 'create', path: pathOf(EVENTS, event.metadata.namespace), body });
    }
  }

  log(level: 'info' | 'warn', fields: object, message: string): void {
    this.#services.log[level]({ stack: this.#snapshot.setup.key, ...fields }, message);
  }

  randomText(length: number): string {
    return randomText(length);
  }

  throttled(): { subjects: string[]; holdsAWrite: boolean } {
    return this.#state.throttle;
  }

  contests(): Contest[] {
    return this.#history.contests.current();
  }

  wakeOn(topic: Topic): void {
    this.#state.subscriptions.listen(topic);
  }

  #request<T = KubeObject>(request: ApiRequest): Promise<T> {
    return this.#services.cluster.client.request<T>({ ...request, signal: this.#stop.signal });
  }

  async #confirmInputs(): Promise<boolean> {
    const { client } = this.#services.cluster;
    const { stack, setup } = this.#snapshot;
    // A teardown does not rest on what the Stack imports.
    const imported = isTerminating(stack) ? [] : this.#imported;
    const checks = [
      confirmTemplate(client, stack, this.#template),
      confirmOutputs(client, imported, importerOf(setup, this.cache.graph)),
    ];
    return (await Promise.all(checks)).every(Boolean);
  }

  async #connect(name: string, key: string): Promise<LiveCluster | Problem> {
    const { remotes } = this.#services;
    const secretKey = keyIn(this.#snapshot.setup.namespace, name);
    const fail = (reason: Problem['reason'], message: string): Problem =>
      new Problem(reason, message).at('kubeconfigSecretRef');
    if (remotes === undefined) {
      return fail('InvalidSpec', 'other clusters are off: the controller needs --allow-remote-clusters');
    }
    const secret = await readObject(this, this.local, SECRETS, refTo(SECRETS, secretKey));
    if (isProblem(secret)) return secret.at('kubeconfigSecretRef');
    if (!isJsonObject(secret)) return fail('WaitingForObject', `Secret ${secretKey} does not exist: create it`);
    const kubeconfig = decodeData(secret)[key];
    if (typeof kubeconfig !== 'string') {
      return fail('WaitingForField', `Secret ${secretKey} has no text under the key ${key}`);
    }
    const { namespace } = this.#snapshot.setup;
    if (!remotes.hasRoomFor(kubeconfig, namespace)) {
      const message = `the Stacks of a namespace may use ${MOST_REMOTES} kubeconfigs: move some to another namespace`;
      return fail('LimitExceeded', message).with({ retry: true });
    }
    const { subscriptions } = this.#state;
    const { cluster } = subscriptions.hold(`remote/${digestOf(kubeconfig)}`, () =>
      remotes.open(kubeconfig, namespace, subscriptions.wake),
    );
    if (typeof cluster === 'string') return fail('InvalidSpec', `the kubeconfig in Secret ${secretKey} ${cluster}`);
    remotes.refresh(cluster);
    const opened = new LiveCluster(cluster, this.#resources, `the user of the kubeconfig in Secret ${secretKey}`, {
      kubeconfigSecretRef: { name, key },
    });
    this.#opened.push(opened);
    return opened;
  }
}
