import type { ObjectMeta } from '@stackwire/api';
import {
  emptyManifest,
  EVENTS,
  hasCode,
  isTerminating,
  NAMESPACES,
  refTo,
  type KubeObject,
} from '@stackwire/api/kubernetes';
import type { JsonObject } from '@stackwire/expr/json';
import { Problem } from '../evaluate/outcome.ts';
import { shorten } from '../manifest/digest.ts';
import { clip } from '../manifest/text.ts';
import type { Pass } from '../pass.ts';
import { timestamp } from './conditions.ts';
import { didNotHappen } from './refusal.ts';

export interface Notice {
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
}

const NAMES_PER_EVENT = 200;

/** An Event is a courtesy, so a failure to post one is only logged. */
export async function announce(pass: Pass, notice: Notice): Promise<void> {
  const { backend, setup } = pass;
  backend.log('info', { reason: notice.reason }, notice.message);
  if (backend.cache.isTerminating(setup.namespace)) return;
  await post(pass, notice, false).catch((error: unknown) => {
    backend.log('warn', { error: (error as Error).message }, 'could not post an Event');
  });
}

/** Names what a Stack leaves behind. This is the only record of it, so a passing failure is a problem. */
export async function warnOfAbandoned(pass: Pass, objects: string[], why: string): Promise<Problem | undefined> {
  const { backend, setup } = pass;
  backend.log(
    'warn',
    { objects, why },
    isTerminating(pass.stack)
      ? 'letting a Stack go without removing all of its objects'
      : 'giving up on objects that are out of reach',
  );
  try {
    for (let start = 0; start < objects.length; start += NAMES_PER_EVENT) {
      const names = objects.slice(start, start + NAMES_PER_EVENT).join(', ');
      const notice: Notice = {
        type: 'Warning',
        reason: 'Abandoned',
        message: `Stack ${setup.key} left behind ${names}: ${why}`,
      };
      // A terminating namespace takes no new Event, so it goes to the Namespace object, whose Events are in `default`.
      await post(pass, notice, false).catch((error: unknown) =>
        hasCode(error, 403, 404) ? post(pass, notice, true) : Promise.reject(error),
      );
    }
    return undefined;
  } catch (error) {
    if (didNotHappen(error) && !hasCode(error, 429)) return undefined;
    return new Problem(
      'ApiError',
      clip(`could not post the Event that names what is left behind: ${(error as Error).message}`),
    );
  }
}

function post({ backend, stack }: Pass, notice: Notice, onNamespace: boolean): Promise<void> {
  return backend.createEvent(
    eventOn(onNamespace ? emptyManifest(refTo(NAMESPACES, stack.metadata.namespace)) : stack, notice),
  );
}

/** The Events of a cluster-scoped object are in `default`. */
export function eventOn(
  { apiVersion, kind, metadata }: Pick<KubeObject, 'apiVersion' | 'kind'> & { metadata: ObjectMeta },
  notice: Notice,
): KubeObject {
  const { namespace, name, uid } = metadata;
  const now = timestamp();
  return {
    apiVersion: EVENTS.apiVersion,
    kind: EVENTS.kind,
    metadata: {
      namespace: namespace ?? 'default',
      name: `${shorten(name, 220)}.${process.hrtime.bigint().toString(16)}`,
    },
    involvedObject: { apiVersion, kind, namespace, name, uid } as JsonObject,
    ...notice,
    source: { component: 'stackwire' },
    firstTimestamp: now,
    lastTimestamp: now,
    count: 1,
  };
}
