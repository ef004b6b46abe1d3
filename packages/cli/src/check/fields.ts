import type { StackBody } from '@stackwire/api';
import { childSchema, impossibleField, type Schema } from '@stackwire/api/kubernetes';
import { STACK_SCHEMA } from '@stackwire/engine';
import { compileBody, hasExpression, writes, type CompiledMember, type Program } from '@stackwire/engine/compile';
import { fieldUses, type FieldUse, type Shapes } from '@stackwire/expr';
import { formatPath, isJsonObject, type Json, type Path } from '@stackwire/expr/json';
import { judgeField, unknownFields } from '@stackwire/preview';
import type { ImportedKeys, KeyJudge } from './contracts.ts';
import type { Fault } from './finding.ts';
import type { MemberSchema } from './live.ts';
import { valueAt } from './static.ts';

/** What is known of a value: its schema, and for messages its place in what it is a part of. */
interface Shape {
  owner: string;
  path: Path;
  schema: Schema | undefined;
  bundled?: boolean | undefined;
  /** Of a value that holds objects and has no schema of its own: a list of them, or `each`. */
  item?: Shape | undefined;
  value?: Shape | undefined;
  /** Of an import, which has keys in place of a schema. */
  judge?: KeyJudge | undefined;
}

type Variables = Record<string, Shape | undefined>;

/** The fields that hold CEL with or without `${ }`. */
const BARE = new Set<unknown>(['when', 'forEach', 'readyWhen', 'expression']);

/** Fields that a schema rules out: selected in an expression, or written in a manifest. */
export function fieldFaults(
  body: StackBody,
  schemas: ReadonlyMap<CompiledMember, MemberSchema>,
  imports?: ImportedKeys,
): Fault[] {
  const { program } = compileBody(body);
  const written = program.members.filter(writes).flatMap((member) => {
    const base = ['resources', member.index, member.verb];
    const { schema, bundled = false } = schemas.get(member) ?? {};
    return unknownFields(valueAt(body as Json, base), schema, base)
      .filter(({ field }) => !hasExpression(field))
      .map(({ path, field, allowed }) => {
        const { advice, warning } = judgeField(field, allowed, bundled);
        return { path, inKey: true, warning, message: `${member.literalType?.kind} has no such field${advice}` };
      });
  });
  const selected = selectionFaults(body, program, schemas, imports);
  return [...selected, ...written].map((fault) => ({ ...fault, path: ['spec', ...fault.path] }));
}

function selectionFaults(
  body: StackBody,
  program: Program,
  schemas: ReadonlyMap<CompiledMember, MemberSchema>,
  imports: ImportedKeys | undefined,
): Fault[] {
  const listOf = (item: Shape | undefined): Shape => ({ owner: '', path: [], schema: undefined, item });
  const objectOf = (member: CompiledMember): Shape => ({
    owner: member.literalType?.kind ?? '',
    path: [],
    schema: undefined,
    ...schemas.get(member),
  });
  const resultOf = (member: CompiledMember): Shape =>
    member.verb === 'list' ? listOf(objectOf(member)) : objectOf(member);
  const globals = new Map<string, Shape | undefined>([
    ...program.imports.map(
      ({ variable }) =>
        [variable, { owner: variable, path: [], schema: undefined, judge: imports?.judgeOf(variable) }] as const,
    ),
    ...program.members.map(
      (member) => [member.name, member.forEach ? listOf(resultOf(member)) : resultOf(member)] as const,
    ),
    ['params', { owner: 'params', path: [], schema: program.params?.schema }],
    ['stack', { owner: 'stack', path: [], schema: STACK_SCHEMA }],
  ]);
  const declared = new Set(globals.keys());
  const faults: Fault[] = [];

  /** Returns the shape of the field's value. */
  const visit = (path: Path, locals: Variables = {}): Shape | undefined => {
    const shapes = shapesWith((name) => (Object.hasOwn(locals, name) ? locals[name] : globals.get(name)));
    const value = valueAt(body as Json, path);
    const results = textsIn(value, path).map(({ text, ...place }) => {
      const { uses, result } = fieldUses(text, text === value && BARE.has(path.at(-1)), declared, shapes);
      for (const use of uses) for (const fault of faultsOfUse(use, text)) faults.push({ ...place, ...fault });
      return result;
    });
    return typeof value === 'string' ? results[0] : undefined;
  };
  const visitAll = (list: 'imports' | 'checks' | 'outputs', ...fields: string[]): void => {
    for (const index of body[list]?.keys() ?? []) for (const field of fields) visit([list, index, ...field.split('.')]);
  };
  visitAll('imports', 'name', 'namespace', 'when');
  for (const member of program.members) {
    const base = ['resources', member.index];
    const range = visit([...base, 'forEach']);
    const each = { owner: 'each', path: [], schema: undefined, value: range && itemOf(range) };
    for (const field of [[member.verb], ['overlay', 'from'], ['when'], ['deletionPolicy']]) {
      visit([...base, ...field], { each });
    }
    visit([...base, 'readyWhen'], { each, self: member.verb === 'list' ? undefined : objectOf(member) });
  }
  visitAll('checks', 'expression', 'message');
  visitAll('outputs', 'name', 'when', 'values', 'secretValues', 'exportTo.namespaces');
  return faults;
}

function childOf(shape: Shape, key: string | number): Shape | undefined {
  const schema = childSchema(shape.schema, key);
  return schema && { ...shape, path: [...shape.path, key], schema };
}

const itemOf = (shape: Shape): Shape | undefined => shape.item ?? childOf(shape, 0);

function shapesWith(variable: Shapes<Shape>['variable']): Shapes<Shape> {
  return { variable, item: itemOf, field: (of, name) => (name === 'value' && of.value) || childOf(of, name) };
}

/** Every string of a value, keys too. */
function textsIn(value: Json | undefined, path: Path): { text: string; path: Path; inKey?: boolean }[] {
  if (typeof value === 'string') return [{ text: value, path }];
  if (Array.isArray(value)) return value.flatMap((item, at) => textsIn(item, [...path, at]));
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(([key, child]) => [
    { text: key, path: [...path, key], inKey: true },
    ...textsIn(child, [...path, key]),
  ]);
}

function faultsOfUse({ of, field, text, offset }: FieldUse<Shape>, source: string): Omit<Fault, 'path'>[] {
  if (of.judge) return of.judge(field).map((fault) => ({ ...fault, offset }));
  const found = impossibleField(of.schema, [field]);
  // A Stack that serves several versions of a kind tests for a field before it selects it.
  if (found === undefined || source.includes(`has(${text}`)) return [];
  const { advice, warning } = judgeField(field, found.allowed, of.bundled ?? false);
  const chain = formatPath([...of.path, field]).replaceAll('[0]', '[]');
  return [{ offset, warning, message: `the schema of ${of.owner} has no field ${chain}${advice}` }];
}
