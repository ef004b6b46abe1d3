import { setImmediate as nextTurn } from 'node:timers/promises';
import { FIELD_MANAGER, FINALIZER, keyOf, type InventoryEntry, type Stack, type StackStatus } from '@stackwire/api';
import { hasCode, pathOf, provesAbsent, STACKS } from '@stackwire/api/kubernetes';
import { claimOfEntry, Problem } from '@stackwire/engine';
import { sameJson } from '@stackwire/expr/json';
import { METADATA_ONLY, type Client, type Store } from '@stackwire/kube';
import { refusalOf } from '../worlds/refusal.ts';

const SUPERSEDED = new Problem('ApiError', 'the Stack changed during this pass');

/**
 * The one writer of a Stack's finalizer and status. Each write is conditional on the version that the pass began with,
 * or that the last write gave, so a pass over an outdated Stack records nothing, and so creates and deletes nothing.
 */
export class Ledger {
  /** The Stack has changed or gone. The watch will bring that news, and with it the next pass. */
  superseded = false;
  readonly #client: Client;
  readonly #store: Store<Stack>;
  readonly #entries: Map<string, InventoryEntry>;
  #stack: Stack;
  #unsaved: Partial<StackStatus> | undefined;
  #inventoryChanged = false;
  /** The latest write to have been queued, and the one that changes can still join. */
  #last: Promise<Problem | undefined> = Promise.resolve(undefined);
  #gathering: Promise<Problem | undefined> | undefined;

  constructor(stack: Stack, client: Client, store: Store<Stack>) {
    this.#stack = stack;
    this.#client = client;
    this.#store = store;
    this.#entries = new Map(stack.status?.inventory?.map((entry) => [claimOfEntry(entry), entry]));
  }

  entries(): InventoryEntry[] {
    return [...this.#entries.values()];
  }

  find(claim: string): InventoryEntry | undefined {
    return this.#entries.get(claim);
  }

  /** Takes effect with the next `save`, as do `forget` and `note`. */
  put(entry: InventoryEntry): void {
    const claim = claimOfEntry(entry);
    if (sameJson(this.#entries.get(claim), entry)) return;
    this.#entries.set(claim, entry);
    this.#inventoryChanged = true;
  }

  forget(entry: InventoryEntry): void {
    if (this.#entries.delete(claimOfEntry(entry))) this.#inventoryChanged = true;
  }

  note(status: Partial<StackStatus>): void {
    this.#unsaved = { ...this.#unsaved, ...status };
  }

  /** Resolves once the finalizer and all changes so far are stored. Changes made close together share one write. */
  save(): Promise<Problem | undefined> {
    if (!this.#inventoryChanged && this.#unsaved === undefined) return this.#last;
    return (this.#gathering ??= this.#enqueue(async () => {
      if (this.#inventoryChanged) await nextTurn();
      this.#gathering = undefined;
      await this.#writeStatus();
    }));
  }

  /** Like `save`, and also proves that the Stack has not changed. Called before anything is deleted. */
  async confirm(): Promise<Problem | undefined> {
    void this.save();
    return this.#enqueue(async () => {
      const { namespace, name, resourceVersion } = this.#stack.metadata;
      const current = await this.#client.get(STACKS, namespace, name, { accept: METADATA_ONLY });
      this.superseded = current?.metadata.resourceVersion !== resourceVersion;
    });
  }

  setFinalizer(present: boolean): Promise<Problem | undefined> {
    const { finalizers = [] } = this.#stack.metadata;
    if (finalizers.includes(FINALIZER) === present) return this.#last;
    const wanted = present ? [...finalizers, FINALIZER] : finalizers.filter((finalizer) => finalizer !== FINALIZER);
    return this.#enqueue(() => this.#patch('', { finalizers: wanted }, undefined));
  }

  /** After one failure nothing more is written, since what is stored is no longer known. */
  #enqueue(work: () => Promise<void>): Promise<Problem | undefined> {
    const { namespace, name } = this.#stack.metadata;
    return (this.#last = this.#last.then(async (failed) => {
      if (failed !== undefined) return failed;
      try {
        await work();
      } catch (error) {
        this.superseded = hasCode(error, 409) || provesAbsent(error, name);
        if (!this.superseded) {
          return refusalOf(error, { who: 'the controller', verb: 'patch', resource: STACKS, namespace, name });
        }
      }
      return this.superseded ? SUPERSEDED : undefined;
    }));
  }

  async #writeStatus(): Promise<void> {
    const wanted = { ...this.#unsaved, ...(this.#inventoryChanged && { inventory: this.entries() }) };
    this.#unsaved = undefined;
    this.#inventoryChanged = false;
    const stored: Record<string, unknown> = this.#stack.status ?? {};
    const changes = Object.entries(wanted)
      .map(([field, value]): [string, unknown] => [
        field,
        Array.isArray(value) && value.length === 0 ? null : (value ?? null),
      ])
      .filter(([field, value]) => !sameJson(stored[field] ?? null, value));
    if (changes.length > 0) await this.#patch('/status', {}, Object.fromEntries(changes));
  }

  async #patch(subresource: string, metadata: object, status: object | undefined): Promise<void> {
    const { namespace, name, resourceVersion } = this.#stack.metadata;
    const { spec } = this.#stack;
    this.#stack = await this.#store.write(keyOf(this.#stack), async () => {
      const written = await this.#client.request<Stack>({
        verb: 'patch',
        path: pathOf(STACKS, namespace, name) + subresource,
        query: { fieldManager: FIELD_MANAGER },
        body: { metadata: { ...metadata, resourceVersion }, status },
      });
      // The same spec object, so that it is neither compiled nor kept twice.
      return { ...written, spec };
    });
  }
}
