import { setImmediate as nextTurn } from 'node:timers/promises';
import { FINALIZER, type InventoryEntry, type Stack, type StackStatus } from '@stackwire/api';
import { hasCode, provesAbsent, STACKS } from '@stackwire/api/kubernetes';
import { sameJson, type JsonObject } from '@stackwire/expr/json';
import type { Backend } from '../backend.ts';
import { Problem } from '../evaluate/outcome.ts';
import { claimOfEntry } from '../lifecycle/inventory.ts';
import { CONTROLLER, refusalOf } from './refusal.ts';
import { bytesOfEntry, INVENTORY_FULL, roomBeside } from './size.ts';

const SUPERSEDED = new Problem('ApiError', 'the Stack or what it rests on changed during this pass');

/**
 * The one writer of a Stack's finalizer and status. Each write is conditional on the version that the pass began with,
 * or that the last write gave, so a pass over an outdated Stack records nothing, and so creates and deletes nothing.
 */
export class StatusWriter {
  readonly #backend: Backend;
  readonly #entries: Map<string, InventoryEntry>;
  #neverCreated: Set<string> | undefined;
  #stack: Stack;
  #unsaved: Partial<StackStatus> | undefined;
  #inventoryChanged = false;
  #room: number | undefined;
  /** The latest write to have been queued, and the one that changes can still join. */
  #last: Promise<Problem | undefined> = Promise.resolve(undefined);
  #gathering: Promise<Problem | undefined> | undefined;

  constructor(stack: Stack, backend: Backend, neverCreated: Iterable<string> = []) {
    this.#stack = stack;
    this.#backend = backend;
    this.#entries = new Map(stack.status?.inventory?.map((entry) => [claimOfEntry(entry), entry]));
    for (const claim of neverCreated) this.forgetNeverCreated(claim);
  }

  /** For the next pass, in case this one could not store the news. */
  get neverCreated(): ReadonlySet<string> | undefined {
    return this.#neverCreated;
  }

  inventory(): InventoryEntry[] {
    return [...this.#entries.values()];
  }

  /** The bytes that are left for new entries. */
  get room(): number {
    return (this.#room ??= roomBeside(this.#stack, this.inventory()));
  }

  find(claim: string): InventoryEntry | undefined {
    return this.#entries.get(claim);
  }

  /** Takes effect with the next `save`, as do `forget` and `note`. */
  put(entry: InventoryEntry): void {
    const claim = claimOfEntry(entry);
    this.#neverCreated?.delete(claim);
    if (sameJson(this.#entries.get(claim), entry)) return;
    this.#giveBackRoom(claim);
    if (this.#room !== undefined) this.#room -= bytesOfEntry(entry);
    this.#entries.set(claim, entry);
    this.#inventoryChanged = true;
  }

  /** Puts the entry in the inventory, and resolves once that is stored. */
  record(entry: InventoryEntry): Promise<Problem | undefined> {
    const fits = this.#entries.has(claimOfEntry(entry)) || bytesOfEntry(entry) <= this.room;
    if (!fits) return Promise.resolve(INVENTORY_FULL);
    this.put(entry);
    return this.save();
  }

  forget(entry: InventoryEntry): void {
    this.#giveBackRoom(claimOfEntry(entry));
    if (this.#entries.delete(claimOfEntry(entry))) this.#inventoryChanged = true;
  }

  forgetNeverCreated(claim: string): void {
    this.#giveBackRoom(claim);
    if (!this.#entries.delete(claim)) return;
    this.#inventoryChanged = true;
    (this.#neverCreated ??= new Set()).add(claim);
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
      return this.#writeStatus();
    }));
  }

  /** Like `save`, and also proves that nothing which the pass rests on has changed. Called before anything is deleted. */
  confirm(): Promise<Problem | undefined> {
    void this.save();
    return this.#enqueue(async () => ((await this.#backend.confirm(this.#stack)) ? undefined : SUPERSEDED));
  }

  setFinalizer(present: boolean): Promise<Problem | undefined> {
    const { finalizers = [] } = this.#stack.metadata;
    if (finalizers.includes(FINALIZER) === present) return this.#last;
    const wanted = present ? [...finalizers, FINALIZER] : finalizers.filter((finalizer) => finalizer !== FINALIZER);
    return this.#enqueue(() => this.#patch({ finalizers: wanted }));
  }

  /** Why the status was not stored, unless that is only because a newer pass is due. */
  async failure(): Promise<Problem | undefined> {
    const failed = await this.#last;
    return failed === SUPERSEDED ? undefined : failed;
  }

  /** After a refusal, stores this much in place of all that was refused. */
  saveOnly(status: Partial<StackStatus>): Promise<Problem | undefined> {
    this.#unsaved = status;
    this.#inventoryChanged = false;
    this.#last = Promise.resolve(undefined);
    return this.#enqueue(() => this.#writeStatus());
  }

  #giveBackRoom(claim: string): void {
    const entry = this.#entries.get(claim);
    if (entry !== undefined && this.#room !== undefined) this.#room += bytesOfEntry(entry);
  }

  /** After one failure nothing more is written, since what is stored is no longer known. */
  #enqueue(work: () => Promise<Problem | undefined>): Promise<Problem | undefined> {
    const { namespace, name } = this.#stack.metadata;
    const refusal = (error: unknown): Problem =>
      hasCode(error, 409) || provesAbsent(error, name)
        ? SUPERSEDED
        : refusalOf(error, { who: CONTROLLER, verb: 'patch', resource: STACKS, namespace, name });
    return (this.#last = this.#last.then((failed) => failed ?? work().catch(refusal)));
  }

  async #writeStatus(): Promise<undefined> {
    const wanted = { ...this.#unsaved, ...(this.#inventoryChanged && { inventory: this.inventory() }) };
    this.#unsaved = undefined;
    this.#inventoryChanged = false;
    const stored: Record<string, unknown> = this.#stack.status ?? {};
    const changes = Object.entries(wanted)
      .map(([field, value]): [string, unknown] => [
        field,
        Array.isArray(value) && value.length === 0 ? null : (value ?? null),
      ])
      .filter(([field, value]) => !sameJson(stored[field] ?? null, value));
    if (changes.length > 0) await this.#patch({ status: Object.fromEntries(changes) as JsonObject });
  }

  async #patch(patch: Parameters<Backend['patchStack']>[1]): Promise<undefined> {
    this.#stack = await this.#backend.patchStack(this.#stack, patch);
  }
}
