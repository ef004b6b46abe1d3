import { keyOf, type ObjectMeta, type Progress, type Stack } from '@stackwire/api';
import { compareText, NAMESPACES, STACKS } from '@stackwire/api/kubernetes';
import { stepIfKnown } from '@stackwire/engine';
import { consumerOf, reportedRevision, revisionOf } from '@stackwire/engine/rollout';
import { Unknown } from '@stackwire/expr/json';
import type { Client } from '@stackwire/kube';
import { MOST_NAMESPACES_ONE_BY_ONE, ObjectCache } from '../topology/object-cache.ts';
import { splitKey } from '../topology/view.ts';
import type { Revisable } from './subject.ts';

export interface ConsumerView {
  stack: string;
  step: number;
  /** The revision that it has been given. */
  revision: string;
  /** Whether it is Ready with that revision. */
  ready: boolean;
}

/** The consumers that the user may read, and can place in a step. `home` is tried for a template if nothing wider may be. */
export async function readConsumers(
  client: Client,
  object: Revisable,
  progress: Progress,
  home: string,
): Promise<ConsumerView[]> {
  const policy = object.spec.rollout ?? {};
  const namespaces = new ObjectCache<{ metadata: ObjectMeta }>(client, NAMESPACES);
  const place = (stack: Stack): ConsumerView[] => {
    const { namespace } = stack.metadata;
    const step = stepIfKnown(policy, namespaces.objects.get(namespace)?.metadata.labels ?? new Unknown());
    if (step === undefined) return [];
    const running =
      object.kind === 'Output' ? reportedRevision(stack, keyOf(object)) : stack.status?.template?.revision;
    const { key, id, ready, reported } = consumerOf(stack, step, running);
    const revision = revisionOf(progress, id);
    return [{ stack: key, step, revision, ready: ready && reported === revision }];
  };
  const stacks = await readStacks(client, object, home);
  if (stepIfKnown(policy, new Unknown()) === undefined) {
    await Promise.all(stacks.map(({ metadata }) => namespaces.seek(undefined, metadata.namespace)));
  }
  return stacks.flatMap(place).sort((a, b) => compareText(a.stack, b.stack));
}

async function readStacks(client: Client, object: Revisable, home: string): Promise<Stack[]> {
  const stacks = new ObjectCache<Stack>(client, STACKS);
  if (object.kind === 'StackTemplate') {
    if (!(await stacks.tryList(undefined))) await stacks.tryList(home);
    return [...stacks.objects.values()].filter(({ spec }) => spec.templateRef?.name === object.metadata.name);
  }
  const { importers = [], importerCount = 0 } = object.status ?? {};
  const namespaces = new Set(importers.map((key) => splitKey(key)[0]));
  const someUnnamed = importerCount > importers.length;
  if (someUnnamed || namespaces.size > MOST_NAMESPACES_ONE_BY_ONE) await stacks.tryList(undefined);
  await Promise.all(importers.map((key) => stacks.seek(...splitKey(key))));
  return [...stacks.objects.values()].filter(
    (stack) => importers.includes(keyOf(stack)) || (someUnnamed && reportedRevision(stack, keyOf(object))),
  );
}
