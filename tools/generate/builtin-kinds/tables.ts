import { compareText, type Resource, type Schema } from '@stackwire/api/kubernetes';
import { Kinds, type Client } from '@stackwire/kube';

/** What `Schema` declares, but for the keywords that hold other schemas. */
const KEYWORDS = [
  'type',
  'default',
  'nullable',
  'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-map-type',
  'x-kubernetes-list-type',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-patch-merge-key',
] as const;

export interface Tables {
  /** Lines of `apiVersion kind plural scope schema`, where the schema is the index of a line of `schemas`. */
  kinds: string[];
  /** Lines of JSON, each a schema with the indexes of other lines in place of its children. Equal ones are shared. */
  schemas: string[];
}

export async function servedTables(client: Client): Promise<Tables & { version: string }> {
  const { discovery, schemas } = new Kinds(client);
  const served = await discovery.servedKinds();
  return { version: served.version, ...(await tablesOf(served.resources(), (resource) => schemas.of(resource))) };
}

export async function tablesOf(
  resources: Resource[],
  schemaOf: (resource: Resource) => Promise<{ schema: Schema }>,
): Promise<Tables> {
  const lines = new SchemaLines();
  const sorted = resources.toSorted((a, b) => compareText(a.apiVersion, b.apiVersion) || compareText(a.kind, b.kind));
  const found = await Promise.all(sorted.map(schemaOf));
  const kinds = sorted.map(({ apiVersion, kind, plural, namespaced }, at) =>
    [apiVersion, kind, plural, namespaced ? 'Namespaced' : 'Cluster', lines.indexOf(found[at]!.schema)].join(' '),
  );
  return { kinds, schemas: lines.lines };
}

class SchemaLines {
  readonly lines: string[] = [];
  readonly #byText = new Map<string, number>();
  /** A schema whose children are being written has no index yet, unless one of them leads back to it. */
  readonly #bySchema = new Map<Schema, number | undefined>();

  indexOf(schema: Schema): number {
    const index = this.#bySchema.has(schema) ? (this.#bySchema.get(schema) ?? this.#reserve()) : this.#write(schema);
    this.#bySchema.set(schema, index);
    return index;
  }

  #reserve(): number {
    return this.lines.push('') - 1;
  }

  #write(schema: Schema): number {
    this.#bySchema.set(schema, undefined);
    const { properties, items, additionalProperties: others } = schema;
    const fields = properties && Object.entries(properties).map(([name, child]) => [name, this.indexOf(child)]);
    const text = JSON.stringify({
      ...Object.fromEntries(KEYWORDS.map((keyword) => [keyword, schema[keyword]])),
      properties: fields && Object.fromEntries(fields),
      items: items && this.indexOf(items),
      additionalProperties: typeof others === 'object' ? this.indexOf(others) : others,
    });
    const index = this.#bySchema.get(schema) ?? this.#byText.get(text) ?? this.#reserve();
    this.lines[index] = text;
    this.#byText.set(text, index);
    return index;
  }
}
