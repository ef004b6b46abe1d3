import { GROUP, type InventoryEntry } from '@stackwire/api';
import {
  describeRef,
  groupOf,
  hasCode,
  isTerminating,
  markOf,
  objectAt,
  pathOf,
  refOf,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import { inRemovalOrder, isHolder, isPatch, isProblem, isRetained, type Kind, type Problem } from '@stackwire/engine';
import { disown, mergeOver, recordedFields } from '@stackwire/engine/manifest';
import type { JsonObject } from '@stackwire/expr/json';
import { holdsAny, saysItHoldsRetained, stacksBesides, stacksKeeping } from '../worlds/holders.ts';
import { refusalOf } from '../worlds/refusal.ts';
import { ClusterReader } from './cluster-reader.ts';
import { dryRun } from './dry-run.ts';
import type { Actor, Change, Ground, Intent } from './ground.ts';
import { applied, changeOf } from './predict.ts';

/** A real cluster, read with the user's rights and written only by dry run. */
export class ClusterGround extends ClusterReader implements Ground {
  readonly concurrency = 8;
  readonly standsForRemotes = false;

  /** The file's top-level fields replace the live ones, but for the `spec` of other kinds, which the cluster adds to. */
  async admit(object: KubeObject, { schema }: Kind): Promise<{ change: Change; predicted: boolean } | Problem> {
    const found = await this.read(refOf(object));
    if (isProblem(found) && found.reason !== 'Forbidden') return found;
    const live = isProblem(found) ? null : found;
    const ours = groupOf(object.apiVersion) === GROUP;
    const { name, namespace, labels, annotations } = object.metadata;
    const { status: _, ...body } = object;
    const given = Object.entries({ name, namespace, labels, annotations }).filter(([, value]) => value);
    const metadata = mergeOver(objectAt(live, 'metadata'), Object.fromEntries(given) as JsonObject, undefined);
    const spec =
      !ours && live?.['spec']
        ? { spec: mergeOver(objectAt(live, 'spec'), objectAt(object, 'spec'), schema.properties?.['spec']) }
        : {};
    const expected = { ...live, ...body, ...spec, metadata } as KubeObject;
    const stored = ours ? await this.#store(expected, live) : expected;
    if (isProblem(stored)) return stored;
    const change = changeOf(live, stored);
    return { change, predicted: !ours && change.action !== 'unchanged' };
  }

  /** Asks admission about a Stack, template or Output. Someone who may only read still gets a plan. */
  async #store(object: KubeObject, live: KubeObject | null): Promise<KubeObject | Problem> {
    const resource = await this.kinds.resource(object.apiVersion, object.kind);
    if (resource === null || isProblem(resource)) return resource ?? object;
    const { namespace, name, generation = 0 } = object.metadata;
    const verb = live ? 'update' : 'create';
    try {
      const path = pathOf(resource, namespace, live ? name : undefined);
      return await this.request({ verb, path, query: { dryRun: 'All' }, body: object });
    } catch (error) {
      const refusal = refusalOf(error, { who: this.who, verb, resource, namespace, name });
      const untried = refusal.reason === 'Forbidden' || refusal.reason === 'WaitingForObject' || hasCode(error, 409);
      return untried ? { ...object, metadata: { ...object.metadata, generation: generation + 1 } } : refusal;
    }
  }

  write(intent: Intent): Promise<Change | Problem> {
    return dryRun(this, intent);
  }

  async remove(
    entries: InventoryEntry[],
    actor: Actor,
    staying: InventoryEntry[],
  ): Promise<(Change & { member: string })[]> {
    const { stack, setup } = actor;
    const others = stacksBesides(setup.key, this.stacks.values());
    const retained = entries.filter(isRetained);
    const removals = inRemovalOrder(entries)
      .flat()
      .map(async (entry) => {
        const stays = isRetained(entry) || (isHolder(entry) && (await holdsAny(this.kinds, entry, retained)));
        const kept =
          !stays && isHolder(entry) && (await stacksKeeping(this.kinds, entry, { stack, staying, others })).length > 0;
        // Only a teardown lets go of what is kept.
        if (kept && !isTerminating(stack)) {
          actor.note(`${describeRef(entry)} is not pruned for as long as it holds what a Stack wants`);
          return [];
        }
        const change = await this.#removal(entry, stays || kept, actor);
        return change ? [{ ...change, member: entry.member }] : [];
      });
    return (await Promise.all(removals)).flat();
  }

  async #removal(entry: InventoryEntry, stays: boolean, actor: Actor): Promise<Change | undefined> {
    const resource = await this.kinds.resourceInAnyVersion(entry.apiVersion, entry.kind);
    if (resource === null) return undefined;
    const { kind, namespace, name, fieldManager = '', takenFields = [] } = entry;
    const ref = { apiVersion: isProblem(resource) ? entry.apiVersion : resource.apiVersion, kind, namespace, name };
    const live = await this.read(ref);
    const action = isPatch(entry) ? 'release' : stays ? 'retain' : 'delete';
    if (isProblem(live)) return { action, ref, before: null, after: null };
    if (live === null || (!isPatch(entry) && markOf(live) !== actor.setup.key)) return undefined;
    if (action !== 'release') {
      const spared = stays || saysItHoldsRetained(live);
      return { action: spared ? 'retain' : 'delete', ref, before: live, after: spared ? live : null };
    }
    const nothing = { apiVersion: ref.apiVersion, kind, metadata: { name } } as KubeObject;
    const taken = [...recordedFields(takenFields, live).values()];
    const managedFields = disown(live, fieldManager, taken) ?? live.metadata.managedFields;
    const owned = { ...live, metadata: { ...live.metadata, managedFields } } as KubeObject;
    return { action, ref, before: live, after: applied(owned, nothing, fieldManager) };
  }
}
