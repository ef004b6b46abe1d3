import { groupOf, isRemote, type ObjectRef } from '@stackwire/api/kubernetes';
import {
  Budget,
  compileTemplate,
  fromJson,
  listOf,
  mapOf,
  nullBecause,
  toCondition,
  toEntries,
  toJson,
  UNKNOWN,
  type Compiled,
  type Lens,
  type Scope,
  type Value,
} from '@stackwire/expr';
import { hasUnknownKeys, isJsonObject, own, Unknown, type Json } from '@stackwire/expr/json';
import { hasExpression } from '../compile/member.ts';
import { writes, type CompiledMember } from '../compile/program.ts';
import { Context } from '../evaluate/context.ts';
import { COSTS } from '../evaluate/costs.ts';
import { isProblem, placeOf } from '../evaluate/outcome.ts';
import type { Setup } from '../evaluate/setup.ts';
import { plainText } from '../manifest/path-pattern.ts';

/** A field that is there, but whose value is not known before the Stack runs. */
export const OPEN = Symbol('open');

export type Text = string | undefined | typeof OPEN;

/** Which objects one run of a member's verb names, as far as the spec and the params tell. */
export interface StaticTarget {
  member: CompiledMember;
  apiVersion: Text;
  kind: Text;
  /** The Stack's own unless another is written, whether or not the kind has one. Undefined for a `list` of all. */
  namespace: Text;
  /** Undefined for a `list`. */
  name: Text;
  /** The Secret that leads to its cluster. Undefined for the Stack's own. */
  secret: Text;
  /** Neither its `when` nor its `forEach` leaves open whether it runs. */
  certain: boolean;
  /** The whole verb, with unknown values in it. */
  body(): Json;
}

export function textIn(value: Json | undefined, ...keys: string[]): Text {
  const [key, ...rest] = keys;
  if (key === undefined) return value instanceof Unknown ? OPEN : plainText(value ?? undefined) || undefined;
  const child = own(value, key);
  return child === undefined && hasUnknownKeys(value) ? OPEN : textIn(child, ...rest);
}

/**
 * Evaluates with every import and object unknown, so the result holds whatever those come to be. What has a fault, or
 * comes after the budget has run out, is unknown too.
 */
export function targetsOf(setup: Setup, budget = new Budget()): StaticTarget[] {
  const variables = new Map<string, Value>(setup.paramsRefused ? [['params', UNKNOWN]] : []);
  const scope: Scope = (name) => variables.get(name) ?? setup.scope(name) ?? UNKNOWN;
  const context = new Context(placeOf('resource', ''), scope, budget);
  return (setup.program?.members ?? []).flatMap((member): StaticTarget[] => {
    const included = member.when === undefined || toCondition(valueOf(member.when, context));
    if (included === false) {
      variables.set(member.name, nullBecause('it is excluded'));
      return [];
    }
    const entries = entriesOf(member, context);
    const certain = included === true && entries !== undefined;
    if (member.verb === 'value') {
      const values = certain ? entries.map((run) => valueOf(member.body, run)) : [];
      if (certain) variables.set(member.name, member.forEach ? listOf(values) : values[0]!);
      return [];
    }
    const targets = (entries ?? [context]).map((run) => targetOf(member, run, setup.namespace, certain));
    if (certain && !member.forEach) variables.set(member.name, namesOf(targets[0]!));
    return targets;
  });
}

function valueOf(compiled: Compiled, context: Context): Value {
  const value = compiled.faults.length === 0 ? context.value(compiled, []) : UNKNOWN;
  return isProblem(value) ? UNKNOWN : value;
}

function jsonOf(compiled: Compiled, context: Context): Json {
  const result = toJson(valueOf(compiled, context), context.budget);
  return result.kind === 'value' ? result.value.json : new Unknown();
}

/** Undefined if the entries are not known. */
function entriesOf(member: CompiledMember, context: Context): Context[] | undefined {
  if (member.forEach === undefined) return [context];
  const entries = toEntries(valueOf(member.forEach, context), context.budget);
  if (entries.kind !== 'value' || entries.value === 'unknown') return undefined;
  if (context.spend(entries.value.length * COSTS.analyzedEntry, []) !== undefined) return undefined;
  return entries.value.map(({ key, value }) => context.with('each', mapOf(Object.entries({ key, value }))));
}

function targetOf(member: CompiledMember, context: Context, home: string, certain: boolean): StaticTarget {
  const field = (...keys: string[]): Text => fieldOf(member, member.source, keys, context);
  const address = (key: string): Text => (writes(member) ? field('metadata', key) : field(key));
  const all = member.verb === 'list' ? field('allNamespaces') : undefined;
  return {
    member,
    apiVersion: field('apiVersion'),
    kind: field('kind'),
    namespace: all === OPEN ? OPEN : all === 'true' ? undefined : (address('namespace') ?? home),
    name: member.verb === 'list' ? undefined : address('name'),
    secret: member.remote && (textIn(jsonOf(member.remote.name, context)) ?? OPEN),
    certain,
    body: () => jsonOf(member.body, context),
  };
}

/** By their source, which all Stacks of a template and all entries of a `forEach` share. */
const compiledFields = new WeakMap<CompiledMember, Map<string, Compiled>>();

/** Evaluates one field alone, so that a fault in the rest of the verb does not hide it. */
function fieldOf(member: CompiledMember, source: Json | undefined, keys: string[], context: Context): Text {
  const [key, ...rest] = keys;
  if (key !== undefined && isJsonObject(source)) {
    const child = own(source, key);
    return child === undefined && Object.keys(source).some(hasExpression)
      ? OPEN
      : fieldOf(member, child, rest, context);
  }
  if (typeof source !== 'string' || !hasExpression(source)) return textIn(source, ...keys);
  const known = compiledFields.get(member) ?? new Map<string, Compiled>();
  const compiled = known.get(source) ?? compileTemplate(source, { variables: member.body.variables });
  compiledFields.set(member, known.set(source, compiled));
  return textIn(jsonOf(compiled, context), ...keys);
}

const ALL_ELSE_UNKNOWN: Lens = { pending: () => true, child: () => ALL_ELSE_UNKNOWN };

/** Of an object that must exist, its name is known. Other members often use it, as in `${role.metadata.name}`. */
function namesOf({ member, name, namespace }: StaticTarget): Value {
  if (member.verb === 'list' || own(member.source, 'optional') !== undefined) return UNKNOWN;
  const known = Object.entries({ name, namespace }).filter(
    (field): field is [string, string] => typeof field[1] === 'string',
  );
  return fromJson({ metadata: Object.fromEntries(known) }, ALL_ELSE_UNKNOWN);
}

/** Whether the target could turn out to be this object. */
export function mayName({ apiVersion, kind, namespace, name, secret }: StaticTarget, ref: ObjectRef): boolean {
  const fits = (text: Text, value: string | undefined): boolean =>
    typeof text !== 'string' || value === undefined || text === value;
  const group = typeof apiVersion === 'string' ? groupOf(apiVersion) : apiVersion;
  return (
    (secret !== undefined) === isRemote(ref) &&
    fits(secret, ref.kubeconfigSecretRef?.name) &&
    fits(name, ref.name) &&
    fits(kind, ref.kind) &&
    fits(group, groupOf(ref.apiVersion)) &&
    fits(namespace, ref.namespace)
  );
}

export function isExact({ apiVersion, kind, namespace, name, secret }: StaticTarget): boolean {
  return secret !== OPEN && [apiVersion, kind, namespace, name].every((text) => typeof text === 'string');
}
