import type { InventoryEntry, Output, Stack } from '@stackwire/api';
import { identityOf, type KubeObject, type ObjectRef, type Resource } from '@stackwire/api/kubernetes';
import { claimOfEntry, inventoryOf, type Write } from '@stackwire/engine';

/** Something that the Stack's account would have to be allowed. */
export interface Use {
  verb: string;
  resource: Resource;
  namespace: string | undefined;
  name?: string | undefined;
}

/** One manager's writes to one object, taken together. */
export interface Written {
  before: KubeObject | null;
  after: KubeObject | null;
  deleted: boolean;
  /** How often the same content was applied in a row, and the object as the last time left it. */
  applied?: { content: string | undefined; times: number; left: KubeObject };
}

/** What one Stack has done in all its passes of a preview. */
export class Journal {
  readonly uses = new Map<string, Use>();
  /** What could not be read or tried. */
  readonly gaps = new Set<string>();
  /** The messages of its Warning Events that no condition repeats. */
  readonly warnings = new Set<string>();
  /** Every entry that its inventory has had, by claim. */
  readonly entries = new Map<string, InventoryEntry>();
  readonly writes = new Map<string, Write>();
  /** By key, each Output that it has written, as it was before. */
  readonly outputs = new Map<string, Output | undefined>();
  readonly #written = new Map<string, Written>();

  use(use: Use): void {
    this.uses.set(
      `${use.verb} ${identityOf({ ...use.resource, namespace: use.namespace, name: use.name ?? '' })}`,
      use,
    );
  }

  noteInventory(stack: Stack): void {
    for (const entry of inventoryOf(stack)) this.entries.set(claimOfEntry(entry), entry);
  }

  written(manager: string, ref: ObjectRef): Written | undefined {
    return this.#written.get(`${manager} ${identityOf(ref)}`);
  }

  /** With `before` and `after` the same, it only notes that the object was seen. */
  noteWrite(manager: string, ref: ObjectRef, before: KubeObject | null, after: KubeObject | null): Written {
    const written = this.written(manager, ref) ?? { before, after, deleted: false };
    if (written.before === written.after && !written.deleted) Object.assign(written, { before, after: before });
    if (before !== after) Object.assign(written, { after, deleted: written.deleted || after === null });
    this.#written.set(`${manager} ${identityOf(ref)}`, written);
    return written;
  }
}
