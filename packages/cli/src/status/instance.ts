import { keyIn, type Condition, type Stack } from '@stackwire/api';
import {
  conditionOf,
  describeRef,
  groupOf,
  holds,
  refOf,
  refTo,
  STACKS,
  unlessForbidden,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import { crdNameOf, foreignStack, stackKeyOf } from '@stackwire/engine';
import { groupFault } from '@stackwire/engine/compile';
import type { JsonObject } from '@stackwire/expr/json';
import { Discovery, type Client } from '@stackwire/kube';
import { Failure, NO } from '../failure.ts';
import { printData, type DataFormat } from '../print-data.ts';
import { paint, printLine, printWrapped } from '../terminal.ts';
import { signOf, verdictOf } from './signs.ts';

/** Reads what `webapp/shop` names. As in kubectl, the type may be the plural, and may end in its group. */
export async function readInstance(client: Client, namespace: string, typed: string): Promise<KubeObject> {
  const [type = '', name = '', ...more] = typed.split('/');
  if (name === '' || more.length > 0) throw new Failure(`${typed} is neither a Stack's name nor KIND/NAME`);
  const [word = '', ...group] = type.toLowerCase().split('.');
  const matching = (await new Discovery(client).servedKinds()).resources().filter(({ apiVersion, kind, plural }) => {
    const inGroup = group.length === 0 || group.join('.') === groupOf(apiVersion);
    return inGroup && groupFault(groupOf(apiVersion)) === undefined && [kind.toLowerCase(), plural].includes(word);
  });
  const [resource] = matching;
  if (resource === undefined) throw new Failure(`${type} is not the kind of a template that this cluster serves`);
  const names = new Set(matching.map(crdNameOf));
  if (names.size > 1) throw new Failure(`${type} may be ${[...names].join(' or ')}: name one of those`);
  const instance = await client.get(resource, namespace, name);
  if (instance === null) throw new Failure(`${resource.kind} ${keyIn(namespace, name)} does not exist`, NO);
  return instance;
}

/** The name of the instance's Stack, if the user may read it and the instance says what it says. */
export async function stackBehind(client: Client, instance: KubeObject): Promise<string | undefined> {
  const { namespace, name } = refTo(STACKS, stackKeyOf(instance));
  const stack = await unlessForbidden(client.get<Stack>(STACKS, namespace, name));
  if (!stack || foreignStack(stack, instance)) return undefined;
  const ready = currentReady(instance);
  return ready && ready.reason === conditionOf(stack as JsonObject, 'Ready')?.['reason'] ? name : undefined;
}

function currentReady(instance: KubeObject): Condition | undefined {
  const ready = conditionOf(instance, 'Ready') as Condition | undefined;
  return ready?.observedGeneration === instance.metadata.generation ? ready : undefined;
}

/** What the instance alone tells. Gives the exit code. */
export function reportInstance(instance: KubeObject, output: 'text' | DataFormat): number {
  const ready = currentReady(instance);
  const { reason = 'NotObserved', message = 'the controller has not reported on this spec yet' } = ready ?? {};
  const known = holds(instance, 'Ready') ? 'Ready' : holds(instance, 'Stalled') ? 'Failed' : 'Waiting';
  const state = ready ? known : 'Waiting';
  const { namespace, name } = instance.metadata;
  if (output !== 'text') printData({ kind: instance.kind, namespace, name, state, reason, message }, output);
  else {
    printLine([signOf(state), ' ', paint('bold', describeRef(refOf(instance))), ' ', verdictOf({ state, reason })]);
    if (state !== 'Ready') printWrapped([paint('bold', 'Root cause:'), ` ${message}`]);
  }
  return state === 'Ready' ? 0 : NO;
}
