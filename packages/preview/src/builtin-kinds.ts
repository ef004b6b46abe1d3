import {
  kindsOfCrd,
  OUTPUTS,
  STACKS,
  TEMPLATES,
  type KubeObject,
  type Resource,
  type Schema,
} from '@stackwire/api/kubernetes';
import { KIND_TABLE } from './generated/kinds.ts';

type Typed = Pick<Resource, 'apiVersion' | 'kind'>;

/** A line of the table of schemas, in which a number stands for the schema of another line. */
interface Line extends Omit<Schema, 'properties' | 'items' | 'additionalProperties'> {
  properties?: Record<string, number>;
  items?: number;
  additionalProperties?: number | boolean;
}

const nameOf = ({ apiVersion, kind }: Typed): string => `${apiVersion}/${kind}`;

const OURS = [STACKS, OUTPUTS, TEMPLATES];
const KUBERNETES = KIND_TABLE.split('\n').map((line) => {
  const [apiVersion = '', kind = '', plural = '', scope, root] = line.split(' ');
  return { resource: { apiVersion, kind, plural, namespaced: scope === 'Namespaced' }, root: Number(root) };
});
const ROOTS = new Map(KUBERNETES.map(({ resource, root }) => [nameOf(resource), root]));

/** What an API server serves by default, and Stackwire's own kinds. */
export const BUILTIN_KINDS: Resource[] = [...KUBERNETES.map(({ resource }) => resource), ...OURS];

let lines: string[] | undefined;
let ourSchemas: Map<string, Schema> | undefined;
const expanded = new Map<number, Schema>();

/** Undefined for any other kind. The schemas are large, so they are loaded by the first call that needs one. */
export async function schemaOfBuiltin(typed: Typed): Promise<Schema | undefined> {
  const root = ROOTS.get(nameOf(typed));
  if (root !== undefined) {
    lines ??= (await import('./generated/schemas.ts')).SCHEMA_TABLE.split('\n');
    return expand(root, lines);
  }
  if (!OURS.some((ours) => nameOf(ours) === nameOf(typed))) return undefined;
  const { customResourceDefinitions } = await import('@stackwire/api/crds');
  ourSchemas ??= new Map(
    (customResourceDefinitions() as KubeObject[]).flatMap(kindsOfCrd).map((kind) => [nameOf(kind), kind.schema]),
  );
  return ourSchemas.get(nameOf(typed));
}

function expand(index: number, table: string[]): Schema {
  const known = expanded.get(index);
  if (known !== undefined) return known;
  const { properties, items, additionalProperties: others, ...keywords } = JSON.parse(table[index]!) as Line;
  const schema: Schema = keywords;
  expanded.set(index, schema);
  if (items !== undefined) schema.items = expand(items, table);
  if (others !== undefined) schema.additionalProperties = typeof others === 'number' ? expand(others, table) : others;
  if (properties) {
    schema.properties = Object.fromEntries(Object.entries(properties).map(([name, at]) => [name, expand(at, table)]));
  }
  return schema;
}
