import { keyIn, type ObjectMeta } from '@stackwire/api';
import { hasCode, pathOf, type Resource } from '@stackwire/api/kubernetes';
import { refusalOf, type Attempt } from '@stackwire/engine';
import { sameJson } from '@stackwire/expr/json';
import { pause, type Client } from '@stackwire/kube';
import { Failure, MISUSE, NO } from './failure.ts';

const MOST_ATTEMPTS = 8;

interface Stored {
  metadata: ObjectMeta;
}

export interface Written<T> {
  outcome: 'created' | 'updated' | 'unchanged';
  before: T | null;
  after: T;
}

/** Ends the command with the cause of a failed request, in words that never quote a Secret. */
export function refused(attempt: Omit<Attempt, 'who'>): (error: unknown) => never {
  return (error) => {
    const { reason, fact } = refusalOf(error, { who: 'you', ...attempt });
    throw new Failure(fact, reason === 'ApiError' ? MISUSE : NO);
  };
}

export function send<T extends Stored>(
  client: Client,
  resource: Resource,
  verb: 'create' | 'update',
  body: T,
): Promise<T> {
  const { namespace, name } = body.metadata;
  const path = pathOf(resource, namespace, verb === 'update' ? name : undefined);
  return client.request<T>({ verb, path, query: { fieldManager: 'stackwire-cli' }, body });
}

/**
 * Stores what `edit` makes of the live object, unless that is the same. The write holds only for the version that
 * `edit` saw, so every field that it passes on, known to us or not, stays as it is. Unlike a merge patch it keeps
 * nulls, and unlike an apply it removes keys that another manager set.
 */
export async function createOrUpdate<T extends Stored>(
  client: Client,
  resource: Resource,
  { namespace, name }: { namespace: string; name: string },
  edit: (live: T | null) => Promise<T>,
): Promise<Written<T>> {
  const subject = { resource, namespace, name };
  for (let attempt = 1; ; attempt++) {
    const before = await client.get<T>(resource, namespace, name).catch(refused({ verb: 'get', ...subject }));
    if (before?.metadata.deletionTimestamp) {
      throw new Failure(`${resource.kind} ${keyIn(namespace, name)} is being deleted: try again once it is gone`, NO);
    }
    const wanted = await edit(before);
    if (sameJson(before, wanted)) return { outcome: 'unchanged', before, after: wanted };
    const verb = before ? 'update' : 'create';
    try {
      return { outcome: before ? 'updated' : 'created', before, after: await send(client, resource, verb, wanted) };
    } catch (error) {
      if (!hasCode(error, 409) || attempt === MOST_ATTEMPTS) refused({ verb, ...subject })(error);
      await pause(Math.random() * 50 * attempt);
    }
  }
}
