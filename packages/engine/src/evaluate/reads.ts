import type { LabelSelector } from '@stackwire/api';
import { compareObjects, describeRef, type KubeObject } from '@stackwire/api/kubernetes';
import { LIMITS, listOf } from '@stackwire/expr';
import { parseSelector } from '../manifest/selector.ts';
import type { Context } from './context.ts';
import { COSTS } from './costs.ts';
import { objectValue } from './lenses.ts';
import { isProblem, rootCause, type Problem } from './outcome.ts';
import {
  absentProduct,
  defaultUnreadiness,
  objectProduct,
  UNKNOWN_PRODUCT,
  type Product,
  type Target,
} from './product.ts';
import type { Run } from './run.ts';
import type { World } from './world.ts';

export async function read(target: Target, context: Context, { world }: Run): Promise<Product | Problem> {
  const { ref, kind, member, body } = target;
  const unpaid = context.spend(COSTS.request, ['read']);
  if (unpaid !== undefined) return unpaid;
  const object = await world.read(ref, member.remote);
  if (isProblem(object)) return object.at(context.place);
  if (object === 'unseen') return UNKNOWN_PRODUCT;
  if (object !== null) {
    return objectProduct(object, kind, context, { predicted: world.isPredicted?.(object), preview: world.preview });
  }
  const absence = `${describeRef(ref)} does not exist`;
  if (body['optional'] === true) return absentProduct(context, absence);
  return context.fail('WaitingForObject', [], `${absence}: create it, or set optional: true`);
}

export function list(target: Target, context: Context, run: Run): Promise<Product | Problem> {
  const { ref, member, body } = target;
  const namespace = body['allNamespaces'] === true ? undefined : ref.namespace;
  // The verb's shape has been checked, and its selector with it.
  const selector = parseSelector(body['selector'] ?? {}) as LabelSelector;
  return run.lists.add(async () => {
    const unpaid = await run.step(member, () => context.spend(COSTS.request, ['list']));
    if (unpaid !== undefined) return unpaid;
    const query = { apiVersion: ref.apiVersion, kind: ref.kind, namespace, selector };
    const objects = await run.world.list(query, member.remote);
    if (isProblem(objects)) return objects.at(context.place);
    if (objects === 'unseen') return UNKNOWN_PRODUCT;
    return run.step(member, () => listProduct(objects, target, context, run.world));
  });
}

/** The status of a listed object never waits: a list is for looking at what there is. */
function listProduct(objects: KubeObject[], { kind }: Target, context: Context, world: World): Product | Problem {
  if (objects.length > LIMITS.listedObjects) {
    const message = `matches more than ${LIMITS.listedObjects} objects: narrow its selector`;
    return context.fail('LimitExceeded', ['list'], message);
  }
  const unpaid = context.spend(objects.length * COSTS.listedObject, ['list']);
  if (unpaid !== undefined) return unpaid;
  const items = objects.toSorted(compareObjects).map((object) => ({ object, predicted: world.isPredicted?.(object) }));
  const facts = { schema: kind.schema, preview: world.preview };
  const value = listOf(items.map(({ object, predicted }) => objectValue(object, { ...facts, predicted })));
  const unready = items.map(({ object, predicted }) => !predicted && defaultUnreadiness(object, kind, context));
  return { value: () => value, unready: rootCause(unready) };
}
