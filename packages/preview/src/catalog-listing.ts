import { keyIn, type Catalog, type CatalogEntry } from '@stackwire/api';

/** What a namespace's Catalog says of an Output. Null if it may not be imported there, and undefined if that is not known. */
export type Listing = (output: string) => CatalogEntry | null | undefined;

/** All the Catalogs of a namespace hold the same, once the controller has filled them. */
export function filledCatalog(catalogs: readonly Catalog[]): Catalog | undefined {
  return catalogs.find(({ status }) => status?.outputCount !== undefined);
}

export function listingOf(catalogs: readonly Catalog[]): Listing {
  const { outputs = [], outputCount } = filledCatalog(catalogs)?.status ?? {};
  const entries = new Map(outputs.map((entry) => [keyIn(entry.namespace, entry.name), entry]));
  return (output) => entries.get(output) ?? (outputs.length === outputCount ? null : undefined);
}
