import type { LabelSelector } from '@stackwire/api';
import { compareObjects, describeRef, type KubeObject } from '@stackwire/api/kubernetes';
import { LIMITS, listOf } from '@stackwire/expr';
import { Unknown } from '@stackwire/expr/json';
import type { OnPage } from '../backend.ts';
import { parseSelector } from '../manifest/selector.ts';
import { asAccount, readObject } from './access.ts';
import type { Context } from './context.ts';
import { COSTS } from './costs.ts';
import { READS_TOO_MUCH } from './intake.ts';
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

/** Ends a list that has taken the pass past what it may read. */
class ListStopped extends Error {}

export function read(target: Target, context: Context, run: Run): Promise<Product | Problem> {
  // In turn, so that the entries of a `forEach` stop asking once the pass has read too much.
  return target.member.forEach ? run.reads.add(() => readOne(target, context, run)) : readOne(target, context, run);
}

async function readOne(target: Target, context: Context, { backend, intake }: Run): Promise<Product | Problem> {
  const { cluster, ref, kind, body } = target;
  const unpaid = intake.problem?.at(context.place) ?? context.spend(COSTS.request, ['read']);
  if (unpaid !== undefined) return unpaid;
  const object = await readObject(backend, cluster, kind.resource, ref);
  if (isProblem(object)) return object.at(context.place);
  if (object instanceof Unknown) return UNKNOWN_PRODUCT;
  if (object !== null) return intake.take([object])?.at(context.place) ?? objectProduct(object, kind, context);
  const absence = `${describeRef(ref)} does not exist`;
  if (body['optional'] === true) return absentProduct(context, absence);
  return context.fail('WaitingForObject', [], `${absence}: create it, or set optional: true`);
}

export function list(target: Target, context: Context, run: Run): Promise<Product | Problem> {
  const { cluster, ref, kind, member, body } = target;
  const namespace = body['allNamespaces'] === true ? undefined : ref.namespace;
  // The verb's shape has been checked, and its selector with it.
  const selector = parseSelector(body['selector'] ?? {}) as LabelSelector;
  return run.lists.add(async () => {
    const unpaid = await run.step(
      member,
      () => run.intake.problem?.at(context.place) ?? context.spend(COSTS.request, ['list']),
    );
    if (unpaid !== undefined) return unpaid;
    const { resource } = kind;
    let paged = false;
    const onPage: OnPage = (page) => {
      paged = true;
      if (run.intake.take(page) !== undefined) throw new ListStopped();
    };
    const objects = await asAccount(run.backend, cluster, { verb: 'list', resource, namespace }, () =>
      cluster
        .list(resource, namespace, selector, onPage)
        .catch((error: unknown) => (error instanceof ListStopped ? READS_TOO_MUCH : Promise.reject(error))),
    );
    if (isProblem(objects)) return objects.at(context.place);
    if (objects instanceof Unknown) return UNKNOWN_PRODUCT;
    return run.step(
      member,
      () => run.intake.take(paged ? [] : objects)?.at(context.place) ?? listProduct(objects, target, context),
    );
  });
}

/** The status of a listed object never waits: a list is for looking at what there is. */
function listProduct(objects: KubeObject[], { kind }: Target, context: Context): Product | Problem {
  if (objects.length > LIMITS.listedObjects) {
    const message = `matches more than ${LIMITS.listedObjects} objects: narrow its selector`;
    return context.fail('LimitExceeded', ['list'], message);
  }
  const unpaid = context.spend(objects.length * COSTS.listedObject, ['list']);
  if (unpaid !== undefined) return unpaid;
  const items = objects.toSorted(compareObjects);
  const value = listOf(items.map((object) => objectValue(object, { schema: kind.schema })));
  const unready = items.map((object) => defaultUnreadiness(object, kind, context));
  return { value: () => value, unready: rootCause(unready) };
}
