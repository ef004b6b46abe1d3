import { keyOf, type InventoryEntry, type Output } from '@stackwire/api';
import { describeRef, isStack, refOf, type KubeObject } from '@stackwire/api/kubernetes';
import {
  claimOf,
  droppedOutputs,
  entryOf,
  outputsInUse,
  Problem,
  prunable,
  rootCause,
  withCurrentPolicy,
  type Evaluation,
  type PruneHold,
} from '@stackwire/engine';
import type { Actor } from './ground.ts';
import { LEVELS } from './layers.ts';
import type { OutputChange } from './publish.ts';
import type { MemberChange, PreviewWorld } from './world.ts';

export interface Pruning {
  members: MemberChange[];
  outputs: OutputChange[];
  held?: PruneHold | undefined;
  /** Something that should go would stay. */
  problem?: Problem | undefined;
}

/** Lays down what the Stack would remove. */
export async function prune(world: PreviewWorld, evaluation: Evaluation): Promise<Pruning> {
  const { state, stack, setup } = world;
  const dropped = droppedOutputs(state.graph, setup, state.publishedBy(setup.key));
  const recorded = state.ground.stacks.get(setup.key)?.status?.inventory ?? [];
  const inventory = recorded.map((entry) => withCurrentPolicy(entry, stack, setup));
  const entries = prunable(state.graph, world, evaluation, { inventory, dropped });
  if (!Array.isArray(entries)) return { members: [], outputs: [], held: entries };
  const staying = [...evaluation.wanted.values()].map((write) => entryOf(write, stack, setup.key));
  return remove(world, world, entries, dropped, staying);
}

async function remove(
  world: PreviewWorld,
  actor: Actor,
  entries: InventoryEntry[],
  outputs: Output[],
  staying: InventoryEntry[],
): Promise<Pruning> {
  const parts: Pruning[] = [{ members: [], outputs: outputs.map((output) => withdraw(world, output)) }];
  for (const change of await world.state.ground.remove(entries, actor, staying)) {
    const nested = change.action === 'delete' && isStack(change.ref) ? await tearDown(world, change) : undefined;
    if (nested) parts.push(nested);
    const claim = claimOf(change.ref, change.action === 'release' ? change.member : undefined);
    if (!nested?.problem) world.lay({ level: LEVELS.removal, change, predicted: false }, claim);
    parts.push({ members: [change], outputs: [] });
  }
  return {
    members: parts.flatMap(({ members }) => members),
    outputs: parts.flatMap((part) => part.outputs),
    problem: rootCause(parts.map(({ problem }) => problem)),
  };
}

/** A nested Stack that is pruned takes its own objects and Outputs with it, once nobody imports those. */
async function tearDown(world: PreviewWorld, { ref, member }: MemberChange): Promise<Pruning | undefined> {
  const key = keyOf({ metadata: ref });
  const stack = world.state.ground.stacks.get(key);
  if (stack === undefined || key === world.setup.key) return undefined;
  const outputs = world.state.publishedBy(key);
  const used = outputsInUse(world.state.graph, key, outputs);
  if (used) {
    const problem = new Problem('Deleting', `${describeRef(ref)} would stay: ${used.message}`);
    return { members: [], outputs: [], problem };
  }
  const deleted = { ...stack, metadata: { ...stack.metadata, deletionTimestamp: new Date().toISOString() } };
  const actor = { stack: deleted, setup: { ...world.setup, key }, note: (text: string) => world.note(text) };
  const inner = await remove(world, actor, stack.status?.inventory ?? [], outputs, []);
  return { ...inner, members: inner.members.map((change) => ({ ...change, member: `${member}/${change.member}` })) };
}

function withdraw(world: PreviewWorld, output: Output): OutputChange {
  const change = { action: 'delete', ref: refOf(output), before: output as KubeObject, after: null } as const;
  world.lay({ level: LEVELS.removal, change, predicted: false });
  return { ...change, secretValues: { before: {}, after: {} } };
}
