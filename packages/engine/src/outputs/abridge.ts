import { GROUP, type ObjectMeta, type Output } from '@stackwire/api';
import type { KubeObject } from '@stackwire/api/kubernetes';
import type { StoredJsonObject } from '@stackwire/expr/json';
import { memoryOf } from '../manifest/memory.ts';
import { isTooDeep } from '../rollout/policy.ts';
import { passOnCatalogEntry } from './catalog.ts';
import { newestOf, standIns } from './revisions.ts';

// The controller caches every Output and every Secret of one. Of a large one it keeps what the graph, the rollouts and
// the Catalogs need. Whoever needs the values, or writes the object, asks for the whole of it.

const LARGE_BYTES = 32 * 1024;

const abridgedSecrets = new WeakSet<KubeObject>();

/** Without what others have put there, which can be most of an object. */
export function briefMetadata<T extends ObjectMeta>(metadata: T): T {
  const { namespace, name, uid, resourceVersion, generation, creationTimestamp, deletionTimestamp } = metadata;
  const ours = (map: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(map).filter(([key]) => key.startsWith(`${GROUP}/`)));
  const marks = { labels: ours(metadata.labels), annotations: ours(metadata.annotations) };
  return { namespace, name, uid, resourceVersion, generation, creationTimestamp, deletionTimestamp, ...marks } as T;
}

export function isAbridgedOutput({ spec }: Output): boolean {
  return spec.values !== undefined && standIns.has(spec.values);
}

/** The memory of its newest values, whether or not they are at hand. */
export function bytesOfValues({ spec: { values } }: Output): number {
  return values === undefined ? 0 : (standIns.get(values)?.bytes ?? memoryOf(values));
}

/** A large Output with stand-ins for its values, which are equal where the values are. A small one stays as it is. */
export function abridgeOutput(output: Output): Output {
  if (isAbridgedOutput(output) || memoryOf(output) < LARGE_BYTES) return output;
  const { metadata, spec, status } = output;
  const standIn = (revision: string, values: object = {}): StoredJsonObject => {
    // Values that are too deep to digest all have one revision, so each version counts as a change.
    const brief = { revision: isTooDeep([values]) ? `${revision}/${metadata.resourceVersion}` : revision };
    standIns.set(brief, { revision, bytes: memoryOf(values) });
    return brief;
  };
  const revisions = status?.revisions?.map((entry) => ({
    ...entry,
    values: entry.values && standIn(entry.name, entry.values),
  }));
  const abridged = {
    ...output,
    metadata: briefMetadata(metadata),
    spec: { ...spec, values: standIn(newestOf(output), spec.values) },
    status: status && { ...status, revisions },
  };
  passOnCatalogEntry(output, abridged);
  return abridged;
}

export function isAbridgedSecret(secret: KubeObject): boolean {
  return abridgedSecrets.has(secret);
}

/** A large Secret without its data. A small one stays as it is. */
export function abridgeSecret(secret: KubeObject): KubeObject {
  if (isAbridgedSecret(secret) || memoryOf(secret) < LARGE_BYTES) return secret;
  const { apiVersion, kind, metadata } = secret;
  const abridged = { apiVersion, kind, metadata: briefMetadata(metadata) } as KubeObject;
  abridgedSecrets.add(abridged);
  return abridged;
}
