import {
  FIELD_MANAGER,
  FINALIZER,
  keyOf,
  STALLED_REASONS,
  WAITING_REASONS,
  type Output,
  type SecretKeyRef,
  type Stack,
} from '@stackwire/api';
import {
  groupOf,
  identityOf,
  isTerminating,
  objectAt,
  OUTPUTS,
  refOf,
  refTo,
  SECRETS,
  textAt,
  withoutManagedFields,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import {
  describeAccount,
  hasApplied,
  inventoryOf,
  isPatch,
  secretOfOutput,
  type Backend,
  type Cache,
  type Cluster,
  type Setup,
} from '@stackwire/engine';
import { exportsTo, publisherOf } from '@stackwire/engine/graph';
import { mergeOver } from '@stackwire/engine/manifest';
import { isJsonObject, Unknown, type JsonObject } from '@stackwire/expr/json';
import { withFlattenedKeys } from './flattened.ts';
import { standInForImport } from './import-stand-in.ts';
import type { Journal } from './journal.ts';
import { SimulatedObject, writerOf } from './object.ts';
import { collectionOf, type Simulation } from './simulation.ts';
import { gapOf, getOrUnknown, unknownSecret } from './unreadable.ts';

/** Has the Stack run again when an object, a collection or a topic changes, unless `writer` changed it. */
export type Listen = (subject: string, writer?: string) => void;

/** A back end that writes only to a simulation. It reads as the user, and notes what the Stack's account would need. */
export class PreviewBackend implements Backend {
  readonly local: Cluster;
  readonly cache: Cache;
  readonly wakeOn: Listen;
  readonly #simulation: Simulation;
  /** Only the controller knows the real name. */
  readonly home = 'this-cluster';
  readonly #journal: Journal;
  readonly #key: string;

  constructor(stack: Stack, simulation: Simulation, cache: Cache, journal: Journal, listen: Listen) {
    this.#key = keyOf(stack);
    this.#simulation = simulation;
    this.cache = cache;
    this.#journal = journal;
    this.wakeOn = listen;
    this.local = {
      who: describeAccount(stack),
      remote: false,
      facts: () => {
        listen('kinds/*');
        return simulation.facts();
      },
      discover: (apiVersion, kind, anyVersion) => {
        listen(`kinds/${groupOf(apiVersion)}`);
        return simulation.discover(apiVersion, kind, anyVersion);
      },
      schemaOf: (resource) => simulation.schemaOf(resource),
      read: async (resource, ref) => {
        journal.use({ verb: 'get', resource, namespace: ref.namespace, name: ref.name });
        const found = await this.#look(resource, ref);
        return isJsonObject(found) ? withoutManagedFields(found) : found;
      },
      list: (resource, namespace, selector, onPage) => {
        journal.use({ verb: 'list', resource, namespace });
        listen(collectionOf({ ...resource, namespace }));
        return simulation.list(resource, namespace, selector, onPage).then(
          (objects) => objects.map(withoutManagedFields),
          (error: unknown) => this.#unknown(gapOf(error, { verb: 'list', resource, namespace })),
        );
      },
      open: (address) => {
        listen(identityOf(address.ref), writerOf(this.#key, address.manager));
        return new SimulatedObject(address, simulation, journal, this.#key);
      },
    };
  }

  /** Brings what the Stack imports into the cache, where the pass looks for it. */
  async loadImports({ imports, namespace }: Setup): Promise<void> {
    for (const { source } of imports) {
      if (source === undefined || source.remote) continue;
      const [key, ref] = [keyOf({ metadata: source }), refTo(OUTPUTS, keyOf({ metadata: source }))];
      const found = await this.#look(OUTPUTS, ref);
      if (found instanceof Unknown) await standInForImport(this.#simulation, this.cache.graph, key, namespace);
      const { exportTo } = this.cache.output(key)?.spec ?? {};
      const byLabels =
        source.namespace !== namespace && exportTo?.namespaceSelector && !exportsTo(exportTo, namespace, undefined);
      if (byLabels && this.#simulation.namespaceLabels(namespace) instanceof Unknown) {
        this.#unknown(
          `you may not read the labels of namespace ${namespace}, so Output ${key} is taken to be exported to it`,
        );
      }
    }
  }

  /** A kubeconfig in the cluster could name any address, and the user's machine is not the one that should call it. */
  async remote({ name }: SecretKeyRef): Promise<Cluster | Unknown> {
    if (this.#simulation.source.offline) return this.local;
    return this.#unknown(`other clusters are not read, so what comes through Secret ${name} is unknown`);
  }

  /** Whether it does, and what it may do, is asked afterwards, so that a plan shows what it would do with its rights. */
  async accountExists(): Promise<boolean> {
    return true;
  }

  async patchStack(stack: Stack, patch: { finalizers: string[] } | { status: JsonObject }): Promise<Stack> {
    const ref = refOf(stack);
    const current = (this.#simulation.stack(keyOf(stack)) ?? stack) as KubeObject;
    const patched = mergeOver(current, 'status' in patch ? patch : { metadata: patch }, undefined);
    if (isTerminating(patched) && patched.metadata.finalizers?.includes(FINALIZER) === false) {
      this.#simulation.put(ref, null);
    } else this.#simulation.putQuietly(ref, patched);
    if (keyOf(stack) === this.#key) this.#journal.noteInventory(patched as Stack);
    // Another Stack may be waiting to adopt what has been let go.
    const released = inventoryOf(current as Stack).filter(
      (entry) => !isPatch(entry) && !hasApplied(patched as Stack, entry),
    );
    for (const entry of released) this.#simulation.notify(entry, writerOf(keyOf(stack), FIELD_MANAGER));
    return patched as Stack;
  }

  async confirm(): Promise<boolean> {
    return true;
  }

  async fetchOutput(key: string): Promise<Output | undefined> {
    return this.cache.output(key);
  }

  async syncOutputs(): Promise<void> {}

  async putOutput(output: Output): Promise<void> {
    const before = this.cache.output(keyOf(output))?.spec;
    const { values, secretRef } = output.spec;
    const spec = { ...output.spec };
    if (isJsonObject(values)) {
      spec.values = withFlattenedKeys(Object.keys(before?.values ?? {}), values) as typeof values;
    }
    const secret = secretRef && this.#simulation.peek(refTo(SECRETS, secretOfOutput(output) ?? ''));
    if (secretRef && secret) {
      const data = withFlattenedKeys(before?.secretRef?.keys ?? [], objectAt(secret, 'data'));
      await this.createOutputSecret({ ...secret, data });
      spec.secretRef = { ...secretRef, keys: Object.keys(data).sort() };
    }
    this.#storeOutput(output, { ...output, spec } as KubeObject);
  }

  async deleteOutput(output: Output): Promise<void> {
    this.#storeOutput(output, null);
  }

  async secretOf(output: Output): Promise<KubeObject | null> {
    const secret = await this.#look(SECRETS, refTo(SECRETS, secretOfOutput(output) ?? ''));
    return secret instanceof Unknown
      ? unknownSecret(output, this.#simulation.source.stack(publisherOf(output) ?? ''))
      : secret;
  }

  async createOutputSecret(secret: KubeObject): Promise<void> {
    this.#simulation.putQuietly(refOf(secret), secret);
  }

  async namespaceExists(name: string): Promise<boolean> {
    return this.#simulation.namespaceLabels(name) !== undefined;
  }

  async createEvent(event: KubeObject): Promise<void> {
    const isCondition = [...WAITING_REASONS, ...STALLED_REASONS].some((reason) => reason === event['reason']);
    if (event['type'] === 'Warning' && !isCondition) this.#journal.warnings.add(textAt(event, 'message') ?? '');
  }

  log(): void {}

  randomText(): Unknown {
    return new Unknown();
  }

  throttled(): { subjects: string[]; holdsAWrite: boolean } {
    return { subjects: [], holdsAWrite: false };
  }

  #storeOutput(output: Output, after: KubeObject | null): void {
    const key = keyOf(output);
    if (!this.#journal.outputs.has(key)) this.#journal.outputs.set(key, this.cache.output(key));
    this.#simulation.put(refOf(output), after, writerOf(this.#key, FIELD_MANAGER));
  }

  #look(resource: Resource, ref: ObjectRef): Promise<KubeObject | null | Unknown> {
    this.wakeOn(identityOf(ref));
    return getOrUnknown(this.#simulation, this.#journal, resource, ref);
  }

  #unknown(gap: string): Unknown {
    this.#journal.gaps.add(gap);
    return new Unknown();
  }
}
