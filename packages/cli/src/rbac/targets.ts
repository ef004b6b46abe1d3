import { Context, isProblem, placeOf, type Setup } from '@stackwire/engine';
import { writes, type CompiledMember } from '@stackwire/engine/compile';
import { plainText } from '@stackwire/engine/manifest';
import {
  Budget,
  fromJson,
  listOf,
  mapOf,
  nullBecause,
  toEntries,
  UNKNOWN,
  UNKNOWN_TEXT,
  type Lens,
  type Value,
} from '@stackwire/expr';
import { isJsonObject, own, type Json } from '@stackwire/expr/json';

/** One run of a member's verb, as far as its spec and params tell. The rest of `body` is placeholders. */
export interface Target {
  member: CompiledMember;
  body: Json;
}

/** A field that is there, but whose value is not known before the Stack runs. */
export const OPEN = Symbol('open');

export function textIn(value: Json | undefined, ...keys: string[]): string | undefined | typeof OPEN {
  const [key, ...rest] = keys;
  if (typeof value === 'string' && value.includes(UNKNOWN_TEXT)) return OPEN;
  if (key === undefined) return plainText(value ?? undefined) || undefined;
  return isJsonObject(value) ? textIn(own(value, key), ...rest) : undefined;
}

export function addressField({ member, body }: Target, field: 'name' | 'namespace'): ReturnType<typeof textIn> {
  return writes(member) ? textIn(body, 'metadata', field) : textIn(body, field);
}

/** Evaluates with every import and object unknown, so the result holds whatever those come to be. */
export function targetsOf(setup: Setup): Target[] {
  const variables = new Map<string, Value>();
  const context = new Context(
    placeOf('resource', ''),
    (name) => setup.scope(name) ?? variables.get(name) ?? UNKNOWN,
    new Budget(),
  );
  return (setup.program?.members ?? []).flatMap((member): Target[] => {
    const included = context.condition(member.when, []);
    if (included === false) {
      variables.set(member.name, nullBecause('it is excluded'));
      return [];
    }
    const entries = entriesOf(member, context);
    const runs = entries ?? [context];
    if (member.verb !== 'value') {
      const bodies = runs.map((run) => run.render(member.body, []));
      const targets = bodies.map((body) => ({ member, body: isProblem(body) ? UNKNOWN_TEXT : body.json }));
      if (included === true && !member.forEach) variables.set(member.name, addressOf(targets[0]!));
      return targets;
    }
    const values = runs.map((run) => run.value(member.body, [])).map((value) => (isProblem(value) ? UNKNOWN : value));
    if (included === true && entries) variables.set(member.name, member.forEach ? listOf(values) : values[0]!);
    return [];
  });
}

const ALL_ELSE_UNKNOWN: Lens = { pending: () => true, child: () => ALL_ELSE_UNKNOWN };

/** Of an object that must exist, its name is known. Other members often use it, as in `${role.metadata.name}`. */
function addressOf(target: Target): Value {
  if (target.member.verb === 'list' || textIn(target.body, 'optional') !== undefined) return UNKNOWN;
  const fields = (['name', 'namespace'] as const).map((field) => [field, addressField(target, field)] as const);
  const known = fields.filter((field): field is ['name', string] => typeof field[1] === 'string');
  return fromJson({ metadata: Object.fromEntries(known) }, ALL_ELSE_UNKNOWN);
}

/** Undefined if the entries are not known. */
function entriesOf(member: CompiledMember, context: Context): Context[] | undefined {
  if (member.forEach === undefined) return [context];
  const collection = context.value(member.forEach, []);
  const entries = isProblem(collection) ? undefined : toEntries(collection, context.budget);
  if (entries?.kind !== 'value' || entries.value === 'unknown') return undefined;
  return entries.value.map(({ key, value }) => context.with('each', mapOf(Object.entries({ key, value }))));
}
