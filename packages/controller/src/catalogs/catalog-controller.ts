import { FIELD_MANAGER, type Catalog } from '@stackwire/api';
import { CATALOGS, pathOf } from '@stackwire/api/kubernetes';
import { catalogStatus } from '@stackwire/engine';
import { quickDigestOf } from '@stackwire/engine/manifest';
import { sameJson } from '@stackwire/expr/json';
import { METADATA_ONLY } from '@stackwire/kube';
import type { Services } from '../live/services.ts';
import { describeFailure } from '../runtime/bug.ts';
import { BatchQueue } from '../scheduling/batch-queue.ts';

/** Keeps the status of every Catalog. It caches only their metadata, and remembers a digest of what it wrote. */
export class CatalogController {
  readonly queue: BatchQueue;
  readonly #services: Services;
  /** By key, with the version that the write gave. */
  readonly #written = new Map<string, { digest: string; version: string | undefined }>();

  constructor(services: Services, signal: AbortSignal) {
    this.#services = services;
    this.queue = new BatchQueue({
      signal,
      sync: (key) => this.#sync(key),
      onError: (catalog, error) =>
        services.log.warn({ catalog, ...describeFailure(error) }, 'could not update a Catalog'),
    });
  }

  async #sync(key: string): Promise<undefined> {
    const { caches, cluster } = this.#services;
    const catalog = caches.catalogs.get(key);
    if (catalog === undefined) return void this.#written.delete(key);
    const { namespace, name, resourceVersion } = catalog.metadata;
    const status = catalogStatus(namespace, caches.outputs.values(), caches.graph);
    const digest = quickDigestOf(status);
    if (sameJson(this.#written.get(key), { digest, version: resourceVersion })) return undefined;
    const body = { status: { ...status, message: status.message ?? null } };
    const path = `${pathOf(CATALOGS, namespace, name)}/status`;
    const written = await caches.catalogs.write(key, () =>
      cluster.client.request<Catalog>({
        verb: 'patch',
        path,
        query: { fieldManager: FIELD_MANAGER },
        accept: METADATA_ONLY,
        body,
      }),
    );
    this.#written.set(key, { digest, version: written.metadata.resourceVersion });
    return undefined;
  }
}
