import type { InventoryEntry } from '@stackwire/api';
import {
  describeRef,
  failedPrecondition,
  identityOf,
  type KubeObject,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import { claimOfEntry, isProblem, type Problem, type Write } from '@stackwire/engine';
import { fieldsOwnedBy } from '@stackwire/engine/manifest';
import { sameJson, type JsonObject } from '@stackwire/expr/json';
import { ObjectApi, type ApplyOptions } from '../../worlds/object-api.ts';
import type { Applied, ObjectSlot } from '../../worlds/slots.ts';
import type { Pass } from '../pass.ts';
import type { Rewrite } from '../throttle.ts';

const MOST_ATTEMPTS = 5;

/** One applied object on its way to its manifest. */
export interface Goal {
  pass: Pass;
  write: Write;
  target: Target;
  entry: InventoryEntry;
  /** A digest of all that decides what is sent. */
  content: string;
}

/** An object that a pass writes, with what the Stack remembers of it. */
export class Target {
  readonly ref: ObjectRef;
  readonly api: ObjectApi;
  readonly #pass: Pass;
  readonly #slot: ObjectSlot;
  readonly #manager: string;

  constructor(pass: Pass, resource: Resource, ref: ObjectRef, manager: string) {
    this.#pass = pass;
    this.ref = ref;
    this.#manager = manager;
    this.api = new ObjectApi(pass.reader.access, resource, ref);
    this.#slot = pass.reader.access.slot(manager, resource, ref);
  }

  /** Runs `work` again whenever the object changed under it, and turns any other failed request into a problem. */
  async attempt<T>(work: (first: boolean) => Promise<T | Problem>): Promise<T | Problem> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work(attempt === 1);
      } catch (error) {
        this.#slot.forget();
        if (!failedPrecondition(error) || attempt === MOST_ATTEMPTS) return this.api.refusal(error);
      }
    }
  }

  /** The object as last seen, if nothing says that it has changed since. */
  recall(): KubeObject | null | undefined {
    return this.#slot.recall(this.#pass.reader.access.trustedSince(this.ref));
  }

  fetch(): Promise<KubeObject | null> {
    return this.#slot.ask(() => this.api.get());
  }

  async current(): Promise<KubeObject | null> {
    const recalled = this.recall();
    return recalled === undefined ? this.fetch() : recalled;
  }

  /** With its `managedFields`. Only for the object that this target gave last. */
  whole(live: KubeObject): KubeObject {
    return withManagedFields(live, this.#slot.managedFields);
  }

  /** Whether this content is what was last applied, and nobody has touched our fields since. */
  isSettled(live: KubeObject, content: string): boolean {
    const { applied } = this.#slot;
    if (applied?.manifest !== content) return false;
    const untouched = applied.version === live.metadata.resourceVersion || this.#ownsSameFields(applied, live);
    if (untouched) this.settle(live, content);
    return untouched;
  }

  settle({ metadata: { uid, resourceVersion: version } }: KubeObject, content: string): void {
    this.#slot.applied = { manifest: content, uid, version, managedFields: this.#slot.managedFields };
  }

  mayWrite(content: string): boolean {
    return this.#pass.state.throttle.allows(this.#rewrite(content));
  }

  /** `content` is the digest that the throttle knows this write by. */
  async apply(
    manifest: KubeObject,
    live: KubeObject | null,
    content: string,
    options: Omit<ApplyOptions, 'manager'>,
  ): Promise<KubeObject> {
    const written = await this.#write(() => this.api.apply(manifest, live, { ...options, manager: this.#manager }));
    if (written.metadata.resourceVersion !== live?.metadata.resourceVersion) {
      this.#pass.wrote = true;
      this.#pass.state.throttle.wrote(this.#rewrite(content));
    }
    return written;
  }

  async setManagedFields(
    live: KubeObject,
    managedFields: Parameters<ObjectApi['setManagedFields']>[1],
  ): Promise<KubeObject> {
    return managedFields === undefined ? live : this.#write(() => this.api.setManagedFields(live, managedFields));
  }

  /** Gives the object if it lingers. */
  delete(live: KubeObject): Promise<KubeObject | null> {
    this.#pass.wrote = true;
    return this.#slot.ask(() => this.api.delete(live));
  }

  /** Puts the entry in the inventory, and resolves once that is stored. */
  record(entry: InventoryEntry): Promise<Problem | undefined> {
    this.#pass.state.neverCreated.delete(claimOfEntry(entry));
    this.#pass.ledger.put(entry);
    return this.#pass.ledger.save();
  }

  /** Where the API tracks no fields, it cannot show that there is no drift. */
  #ownsSameFields({ uid, managedFields }: Applied, live: KubeObject): boolean {
    const before = fieldsOwnedBy(withManagedFields(live, managedFields), this.#manager);
    const tracked = uid === live.metadata.uid && Object.keys(before).length > 0;
    return tracked && sameJson(before, fieldsOwnedBy(this.whole(live), this.#manager));
  }

  #rewrite(content: string): Rewrite {
    const { ref } = this;
    return {
      identity: identityOf(ref),
      manager: this.#manager,
      subject: describeRef(ref),
      content,
      cause: this.#pass.cause,
    };
  }

  #write(request: () => Promise<KubeObject>): Promise<KubeObject> {
    const { services, cause } = this.#pass;
    return this.#slot.ask(() => services.causes.write(identityOf(this.ref), cause, request)) as Promise<KubeObject>;
  }
}

function withManagedFields(object: KubeObject, text: string): KubeObject {
  return { ...object, metadata: { ...object.metadata, managedFields: JSON.parse(text) as JsonObject[] } } as KubeObject;
}

/** Runs `work` on the object as the Stack's account. */
export async function withTarget<T>(
  pass: Pass,
  ref: ObjectRef,
  manager: string,
  work: (target: Target, first: boolean) => Promise<T | Problem>,
): Promise<T | Problem> {
  const resource = await pass.reader.access.resource(ref);
  if (isProblem(resource)) return resource;
  return pass.reader.asAccount('patch', resource, ref.namespace, () => {
    const target = new Target(pass, resource, ref, manager);
    return target.attempt((first) => work(target, first));
  });
}
