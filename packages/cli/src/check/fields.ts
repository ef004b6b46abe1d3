import type { StackBody } from '@stackwire/api';
import { childSchema, closedKeys, impossibleField, type Schema } from '@stackwire/api/kubernetes';
import { STACK_SCHEMA } from '@stackwire/engine';
import { compileBody, hasExpression, hint, writes, type CompiledMember, type Program } from '@stackwire/engine/compile';
import type { Compiled } from '@stackwire/expr';
import { isJsonObject, type Json, type Path } from '@stackwire/expr/json';
import type { Fault } from './finding.ts';
import { valueAt } from './static.ts';

interface Shape {
  /** For messages. */
  name: string;
  schema: Schema | undefined;
}

interface Site {
  path: Path;
  compiled: Compiled | undefined;
  self?: Shape | undefined;
}

/** Fields that a schema rules out: selected in an expression, or written in a manifest. */
export function fieldFaults(body: StackBody, schemas: ReadonlyMap<CompiledMember, Schema>): Fault[] {
  const { program } = compileBody(body);
  const shapeOf = (member: CompiledMember): Shape | undefined =>
    member.verb === 'list' ? undefined : { name: member.literalType?.kind ?? '', schema: schemas.get(member) };
  const shapes = new Map<string, Shape | undefined>([
    ...program.members.map((member) => [member.name, member.forEach ? undefined : shapeOf(member)] as const),
    ['params', { name: 'params', schema: program.params?.schema }],
    ['stack', { name: 'stack', schema: STACK_SCHEMA }],
  ]);
  const selected = sitesOf(program, shapeOf).flatMap(({ path, compiled, self }) =>
    (compiled?.selections ?? []).flatMap((selection) => {
      const shape = selection.variable === 'self' ? self : shapes.get(selection.variable);
      const at = [...path, ...selection.path];
      return shape ? selectionFaults({ ...selection, path: at }, shape, valueAt(body as Json, at)) : [];
    }),
  );
  const written = program.members.filter(writes).flatMap((member) => {
    const path = ['resources', member.index, member.verb];
    return unknownKeys(valueAt(body as Json, path), schemas.get(member), path, member);
  });
  return [...selected, ...written].map((fault) => ({ ...fault, path: ['spec', ...fault.path] }));
}

function sitesOf(program: Program, shapeOf: (member: CompiledMember) => Shape | undefined): Site[] {
  const fields = <T>(base: Path, part: T, ...names: (keyof T & string)[]): Site[] =>
    names.map((name) => ({ path: [...base, name], compiled: part[name] as Compiled | undefined }));
  return [
    ...program.imports.flatMap((entry, index) => fields(['imports', index], entry, 'name', 'namespace', 'when')),
    ...program.members.flatMap((member) => {
      const base = ['resources', member.index];
      return [
        { path: [...base, member.verb], compiled: member.body },
        { path: [...base, 'readyWhen'], compiled: member.readyWhen, self: shapeOf(member) },
        { path: [...base, 'overlay', 'from'], compiled: member.overlay?.from },
        ...fields(base, member, 'when', 'forEach', 'deletionPolicy'),
      ];
    }),
    ...program.checks.flatMap((check, index) => fields(['checks', index], check, 'expression', 'message')),
    ...program.outputs.flatMap((output, index) => [
      ...fields(['outputs', index], output, 'name', 'when', 'values', 'secretValues'),
      ...fields(['outputs', index, 'exportTo'], output, 'namespaces'),
    ]),
  ];
}

function advice(field: string, allowed: string[]): string {
  return hint(field, allowed) || `; the fields there are: ${allowed.toSorted().join(', ') || 'none'}`;
}

function selectionFaults(selection: Compiled['selections'][number], shape: Shape, value: Json | undefined): Fault[] {
  const { variable, fields, path, offset } = selection;
  const found = impossibleField(shape.schema, fields);
  if (found === undefined) return [];
  const [field = '', chain] = [fields[found.index], fields.slice(0, found.index + 1).join('.')];
  const key = String(path.at(-1));
  const inKey = typeof value !== 'string' || !value.startsWith(variable, offset);
  const source = inKey ? key : value;
  // A Stack that serves several versions of a kind tests for a field before it selects it.
  if (source.includes(`has(${variable}.${chain}`)) return [];
  const plain = source.startsWith(`${variable}.${chain}`, offset);
  const message = `the schema of ${shape.name} has no field ${chain}${advice(field, found.allowed)}`;
  return [{ path, inKey, offset: plain ? offset + `${variable}.${chain}`.length - field.length : offset, message }];
}

function unknownKeys(value: Json | undefined, schema: Schema | undefined, path: Path, member: CompiledMember): Fault[] {
  if (schema === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item, at) => unknownKeys(item, schema.items, [...path, at], member));
  const allowed = closedKeys(schema);
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(([key, child]) => {
    if (allowed === undefined || allowed.includes(key) || hasExpression(key)) {
      return unknownKeys(child, childSchema(schema, key), [...path, key], member);
    }
    const message = `${member.literalType?.kind} has no such field${advice(key, allowed)}`;
    return [{ path: [...path, key], inKey: true, message }];
  });
}
