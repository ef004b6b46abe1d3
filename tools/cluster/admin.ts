import { groupKindOf, qualifiedPlural, type Resource } from '@stackwire/api/kubernetes';
import { Client, Discovery } from '@stackwire/kube';
import type { ControlPlane } from './control-plane.ts';
import { eventually } from './eventually.ts';

/** A kept connection to a cluster as its admin, and the kinds that the cluster serves. */
export class Admin {
  readonly client: Client;
  readonly #discovery: Discovery;

  constructor(plane: ControlPlane) {
    const credentials = {
      headers: ['authorization', `Bearer ${plane.settings.adminToken}`],
      tls: { ca: plane.tls.cert },
    };
    this.client = new Client({ server: plane.server, namespace: 'default', credentials: async () => credentials });
    this.#discovery = new Discovery(this.client);
  }

  /** Finds a kind, written `ConfigMap`, `configmaps` or `Widget.example.com`, waiting for a new one to be served. */
  resource(kind: string, apiVersion?: string): Promise<Resource> {
    const spellings = (resource: Resource): string[] =>
      [resource.kind, resource.plural, groupKindOf(resource), qualifiedPlural(resource)].map((s) => s.toLowerCase());
    return eventually(async () => {
      const found = (await this.#discovery.servedKinds())
        .resources()
        .filter((resource) => apiVersion === undefined || resource.apiVersion === apiVersion)
        .find((resource) => spellings(resource).includes(kind.toLowerCase()));
      if (found) return found;
      this.forgetKinds();
      throw new Error(`the cluster serves no kind ${kind}${apiVersion ? ` in ${apiVersion}` : ''}`);
    }, 15);
  }

  /** Needed after a CRD has lost a version. */
  forgetKinds(): void {
    this.#discovery.invalidate();
  }
}
