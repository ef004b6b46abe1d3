import { keyIn, type Stack } from '@stackwire/api';
import { markOf, SECRETS, unlessForbidden } from '@stackwire/api/kubernetes';
import type { Client } from '@stackwire/kube';
import { Failure, NO } from '../failure.ts';
import { BOUND_TO, hasOnlyBindingParts, sourceKeyOf, type Binding } from './stack.ts';

/** Fails unless the Stack and the Secret of the binding's name are absent, or were made for the same Output. */
export async function requireFreeName(client: Client, binding: Binding, stack: Stack | null): Promise<void> {
  const { namespace, name } = binding;
  const [key, source] = [keyIn(namespace, name), sourceKeyOf(binding)];
  const refuse = (kind: string, state: string): never => {
    throw new Failure(`${kind} ${key} ${state}, so nothing was written: choose another name with --name`, NO);
  };
  const unrelated = (bound: string | undefined): string =>
    bound === undefined ? 'exists and was not made by bind' : `is bound to Output ${bound}`;

  const stackSource = stack?.metadata.annotations?.[BOUND_TO];
  if (stack && stackSource !== source) refuse('Stack', unrelated(stackSource));
  if (stack && markOf(stack) !== undefined) refuse('Stack', `is a member of Stack ${markOf(stack)}`);
  if (stack && !hasOnlyBindingParts(stack)) refuse('Stack', 'has gained parts that binding it again would remove');

  // The controller refuses a Secret without the mark, but would take up one that an earlier Stack of this name retained.
  const secret = await unlessForbidden(client.get(SECRETS, namespace, name));
  if (!secret) return;
  const secretSource = secret.metadata.annotations?.[BOUND_TO];
  if (secretSource !== source) refuse('Secret', unrelated(secretSource));
  if (markOf(secret) !== key) refuse('Secret', 'is a copy of one that another Stack made');
}
