import type { Discovered } from '@stackwire/api/kubernetes';
import type { Client } from './client.ts';
import { Discovery } from './discovery.ts';
import { Schemas } from './schemas.ts';

/** What one cluster serves: its kinds, and their schemas. */
export class Kinds {
  readonly discovery: Discovery;
  readonly schemas: Schemas;

  constructor(client: Client) {
    this.discovery = new Discovery(client);
    this.schemas = new Schemas(client);
  }

  async discover(apiVersion: string, kind: string, anyVersion = false): Promise<Discovered> {
    const served = await this.discovery.servedKinds();
    return anyVersion ? served.findAnyVersion(apiVersion, kind) : served.find(apiVersion, kind);
  }
}
