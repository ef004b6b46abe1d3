import { FIELD_MANAGER, FINALIZER, keyOf } from '@stackwire/api';
import {
  ApiError,
  emptyManifest,
  failedPrecondition,
  identityOf,
  isStack,
  markOf,
  NAMESPACES,
  objectsAt,
  refOf,
  refTo,
  withMark,
  withoutManagedFields,
  type ApplyOptions,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import { hasApplied, refusalOf, type ObjectAddress, type ObjectHandle } from '@stackwire/engine';
import { asPredicted, isPredicted, mergeOver } from '@stackwire/engine/manifest';
import { canonicalJson, hasUnknown, sameJson, Unknown, type JsonObject } from '@stackwire/expr/json';
import type { ObjectClient } from '@stackwire/kube';
import { sameSubstance, substanceOf } from './change.ts';
import type { Journal, Written } from './journal.ts';
import { mergePatchBetween, serverSideApply } from './server-side-apply.ts';
import type { Simulation } from './simulation.ts';
import { getOrUnknown, USER } from './unreadable.ts';

/** Two Stacks that take a field from each other would go on for ever. */
const MOST_REPEATS = 3;

const stale = (): ApiError => ApiError.fromStatus(409, { message: 'the object has been modified' });

/** An object whose writes go to the simulation, once the API server has tried them by dry run if it can. */
export class SimulatedObject implements ObjectHandle {
  readonly #address: ObjectAddress;
  readonly #simulation: Simulation;
  readonly #journal: Journal;
  readonly #stack: string;

  constructor(address: ObjectAddress, simulation: Simulation, journal: Journal, stack: string) {
    this.#address = address;
    this.#simulation = simulation;
    this.#journal = journal;
    this.#stack = stack;
  }

  cached(): undefined {
    return undefined;
  }

  async get(): Promise<KubeObject | null> {
    const { ref, manager } = this.#address;
    this.#use('get');
    const found = await this.#current();
    this.#journal.noteWrite(manager, ref, found, found);
    return found;
  }

  async apply(manifest: KubeObject, live: KubeObject | null, { force, dryRun }: ApplyOptions): Promise<KubeObject> {
    const { resource, ref, manager } = this.#address;
    const current = await this.#expect(live);
    this.#use('patch', ...(live ? [] : ['create']));
    const { schema } = await this.#simulation.schemaOf(resource);
    const untouched = current !== null && this.#simulation.peek(ref) === undefined && !hasUnknown(manifest);
    const answer = untouched
      ? await this.#try((object) => object.apply(manifest, emptyManifest(ref), manager, { force }))
      : undefined;
    // Of a new object, the answer is only a verdict: its addresses and IDs are not those that the object would get.
    const result = answer ?? serverSideApply(current, manifest, { manager, force, schema });
    if (!untouched) await this.#validate(result);
    this.#simulation.source.checkStorable(result);
    return dryRun ? result : this.#store(current, result);
  }

  async patch(live: KubeObject, patch: JsonObject): Promise<KubeObject> {
    this.#use('patch');
    const current = await this.#expect(live);
    const result = mergeOver(live, patch, undefined);
    if (!sameSubstance(live, result)) await this.#validate(result);
    return this.#store(current, result);
  }

  async checkCreatable(manifest: KubeObject): Promise<void> {
    const { resource, ref } = this.#address;
    this.#journal.use({ verb: 'create', resource, namespace: ref.namespace });
    await this.#try((object) => object.checkCreatable(manifest));
  }

  /** Only a Stack lingers, for its teardown. Any other finalizer is taken to do its work. */
  async delete(live: KubeObject): Promise<KubeObject | null> {
    this.#use('delete');
    const current = await this.#expect(live);
    if (live.metadata.uid !== undefined) await this.#try((object) => object.delete(emptyManifest(refOf(live))));
    const lingering = afterDeletion(live);
    await this.#expect(current);
    this.#journal.noteWrite(this.#address.manager, refOf(live), current, null);
    this.#simulation.put(refOf(live), lingering, this.#writer);
    return lingering;
  }

  withManagedFields(live: KubeObject): KubeObject {
    return live;
  }

  isApplied(live: KubeObject): boolean {
    return this.#applied?.left === live;
  }

  markApplied(live: KubeObject): void {
    const { ref, manager, content } = this.#address;
    const times = (this.#applied?.times ?? 0) + 1;
    this.#journal.noteWrite(manager, ref, live, live).applied = { content, times, left: live };
  }

  mayWrite(): boolean {
    return (this.#applied?.times ?? 0) < MOST_REPEATS;
  }

  get #applied(): Written['applied'] {
    const { ref, manager, content } = this.#address;
    const applied = this.#journal.written(manager, ref)?.applied;
    return applied?.content === content ? applied : undefined;
  }

  get #writer(): string {
    return writerOf(this.#stack, this.#address.manager);
  }

  #use(...verbs: string[]): void {
    const { resource, ref } = this.#address;
    for (const verb of verbs) this.#journal.use({ verb, resource, namespace: ref.namespace, name: ref.name });
  }

  /** What may not be read, or is only in the files, is taken to be this Stack's unless another has it. */
  async #current(): Promise<KubeObject | null> {
    const { ref, manager } = this.#address;
    const simulation = this.#simulation;
    const found = await getOrUnknown(simulation, this.#journal, this.#address.resource, ref);
    const unreadable = found instanceof Unknown;
    const object = unreadable ? simulation.peek(ref) : found;
    if (object === null || (object && !(simulation.source.offline && manager === FIELD_MANAGER))) return object;
    if (object && hasApplied(simulation.stack(markOf(object) ?? ''), ref) && isPredicted(object)) return object;
    const owner = unreadable ? simulation.allStacks().find((stack) => hasApplied(stack, ref)) : undefined;
    const standIn = object ?? emptyManifest(ref);
    const ownerKey = owner ? keyOf(owner) : manager === FIELD_MANAGER ? this.#stack : undefined;
    const marked = asPredicted(ownerKey ? withMark(standIn, ownerKey) : standIn);
    simulation.putQuietly(ref, marked);
    return marked;
  }

  async #expect(live: KubeObject | null): Promise<KubeObject | null> {
    if ((await this.#current()) !== live) throw stale();
    return live;
  }

  #store(before: KubeObject | null, result: KubeObject): KubeObject {
    const { ref, manager } = this.#address;
    const written = this.#simulation.peek(ref);
    if (written !== undefined && written !== before) throw stale();
    const changed = !sameSubstance(before, result);
    if (before && !changed && sameOwners(before, result)) return before;
    const stored = withGeneration(before, result);
    const after = changed || (before && isPredicted(before)) ? asPredicted(stored) : stored;
    if (changed) this.#simulation.put(ref, after, this.#writer);
    else this.#simulation.putQuietly(ref, after);
    const kept = this.#simulation.peek(ref) ?? after;
    this.#journal.noteWrite(manager, ref, before, kept);
    return kept;
  }

  /** Asks the API server whether the object could come to be like this. */
  async #validate(result: KubeObject): Promise<void> {
    const { ref, manager } = this.#address;
    if (hasUnknown(result) || this.#simulation.unreadable.has(identityOf(ref))) return;
    const stored = await this.#simulation.source.get(ref);
    if (stored === null) {
      await this.#try((object) => object.apply(withoutManagedFields(result), null, manager, { force: true }));
    } else if (stored.metadata.uid === result.metadata.uid) {
      const patch = mergePatchBetween(substanceOf(stored), substanceOf(result));
      await this.#try((object) => object.patch(emptyManifest(ref), patch));
    }
  }

  /** Undefined if the API server cannot answer: it would refuse the user, or lacks what the preview has made. */
  async #try<T>(requests: (object: ObjectClient) => Promise<T>): Promise<T | undefined> {
    const { resource, ref } = this.#address;
    try {
      return await this.#simulation.source.dryRun(ref, requests);
    } catch (error) {
      const { reason, fact } = refusalOf(error, { who: USER, verb: 'patch', resource, ...ref });
      const namespaceComing =
        reason === 'WaitingForObject' && this.#simulation.peek(refTo(NAMESPACES, ref.namespace ?? ''));
      if (reason === 'Forbidden') this.#journal.gaps.add(`${fact}, so there was no dry run`);
      else if (!failedPrecondition(error) && !namespaceComing) throw error;
      return undefined;
    }
  }
}

export const writerOf = (stack: string, manager: string): string => `${stack} ${manager}`;

export function afterDeletion(live: KubeObject): KubeObject | null {
  if (!isStack(live) || !live.metadata.finalizers?.includes(FINALIZER)) return null;
  return { ...live, metadata: { deletionTimestamp: new Date().toISOString(), ...live.metadata } };
}

function sameOwners(a: KubeObject, b: KubeObject): boolean {
  const owners = (object: KubeObject): string[] =>
    objectsAt(object, 'metadata', 'managedFields')
      .map(({ manager, fieldsV1 }) => canonicalJson([manager, fieldsV1]))
      .sort();
  return sameJson(owners(a), owners(b));
}

/** What a Stack has resolved is kept by generation. */
function withGeneration(before: KubeObject | null, after: KubeObject): KubeObject {
  if (!isStack(after) || sameJson(before?.['spec'], after['spec'])) return after;
  return { ...after, metadata: { ...after.metadata, generation: (before?.metadata.generation ?? 0) + 1 } };
}
