import { keyIn, keyOf, type Catalog, type Output } from '@stackwire/api';
import { CATALOGS, dig, objectAt, OUTPUTS, unlessForbidden } from '@stackwire/api/kubernetes';
import { lastAccepted } from '@stackwire/engine';
import { hasExpression, markersOf } from '@stackwire/engine/compile';
import { isJsonObject, type Json, type JsonObject } from '@stackwire/expr/json';
import type { Client } from '@stackwire/kube';
import { listingOf, type Listing } from '@stackwire/preview';
import type { Input } from '../files/input.ts';
import { inNamespace } from '../files/manifests.ts';
import { splitKey } from '../topology/view.ts';
import type { Wired } from './wiring.ts';

/** The keys that an Output gives its importers. */
export interface Offer {
  /** Its `keys`, for their markers. */
  keys: JsonObject | undefined;
  names: ReadonlySet<string>;
  /** An expression may add keys that are not among the names. */
  open: boolean;
}

/** Finds an Output's keys in the files, or else in the cluster: in the Output itself, or in the importer's Catalog. */
export class Offers {
  readonly #inFiles = new Map<string, Offer>();
  readonly #client: Client | undefined;
  readonly #outputs = new Map<string, Promise<Output | null | undefined>>();
  readonly #listings = new Map<string, Promise<Listing>>();

  constructor(stacks: Wired[], { ours, namespace }: Input, client: Client | undefined) {
    this.#client = client;
    for (const { stack, template, setup } of stacks) {
      for (const { name, excluded, compiled } of setup.outputs) {
        const declared = (template ?? stack).spec.outputs?.[setup.program?.outputs.indexOf(compiled) ?? -1];
        const maps = [declared?.values, declared?.secretValues] as (Json | undefined)[];
        if (!excluded) this.#inFiles.set(keyIn(setup.namespace, name), declaredOffer(compiled.keys, maps));
      }
    }
    for (const { stored } of ours.filter(({ stored: { kind } }) => kind === 'Output')) {
      this.#inFiles.set(keyOf(inNamespace(stored, namespace)), offerOf(stored as Output));
    }
  }

  /** A text says why the keys cannot be checked. With no cluster, an Output that has no `keys` promises nothing. */
  async find(output: string, importer: string): Promise<Offer | string | undefined> {
    const [client, inFiles] = [this.#client, this.#inFiles.get(output)];
    if (client === undefined) return inFiles?.keys && inFiles;
    if (inFiles) return inFiles;
    const live = await once(this.#outputs, output, () =>
      unlessForbidden(client.get<Output>(OUTPUTS, ...splitKey(output))),
    );
    if (live) return offerOf({ ...live, spec: { ...lastAccepted(live)?.spec, keys: live.spec.keys } });
    if (live === null) return `Output ${output} is neither in the files nor in the cluster`;
    const { listAll } = await import('@stackwire/kube');
    const listing = await once(this.#listings, importer, async () =>
      listingOf((await unlessForbidden(listAll<Catalog>(client, { resource: CATALOGS, namespace: importer }))) ?? []),
    );
    const entry = listing(output);
    if (entry === null) return `Output ${output} does not exist or is not exported to ${importer}`;
    if (entry?.keys) return { keys: entry.keys as JsonObject, names: new Set(Object.keys(entry.keys)), open: false };
    const advice = entry
      ? 'the Catalog is too large to hold them'
      : `stackwire catalog -n ${importer} makes a Catalog that has them`;
    return `you may not read Output ${output}, so its keys are not checked; ${advice}`;
  }
}

function once<T>(known: Map<string, T>, key: string, make: () => T): T {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

/** The Output may be of a file that the schema refuses. */
export function secretKeysOf(output: Output): string[] {
  const keys = dig(output, 'spec', 'secretRef', 'keys');
  return Array.isArray(keys) ? keys.filter((key) => typeof key === 'string') : [];
}

function offerOf(output: Output): Offer {
  const names = [...Object.keys(objectAt(output, 'spec', 'values')), ...secretKeysOf(output)];
  return offerWith(dig(output, 'spec', 'keys'), names, false);
}

/** `maps` are the values and the secret values, each a map or an expression that gives one. */
function declaredOffer(keys: Json | undefined, maps: (Json | undefined)[]): Offer {
  const written = maps.flatMap((map) => (isJsonObject(map) ? Object.keys(map) : []));
  const open = maps.some((map) => typeof map === 'string') || written.some((name) => hasExpression(name));
  return offerWith(
    keys,
    written.filter((name) => !hasExpression(name)),
    open,
  );
}

function offerWith(given: Json | undefined, names: string[], open: boolean): Offer {
  const keys = isJsonObject(given) ? given : undefined;
  const all = [...Object.keys(keys ?? {}), ...names];
  return { keys, names: new Set(all.filter((key) => !markersOf(keys, key).removed)), open };
}
