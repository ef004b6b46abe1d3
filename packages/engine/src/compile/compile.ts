import {
  isNamespaceName,
  isNamespaceOrAll,
  isObjectName,
  RESERVED_NAMES,
  type Check,
  type Import,
  type OutputDeclaration,
  type Stack,
  type StackBody,
  type StackTemplate,
} from '@stackwire/api';
import { LIMITS, type Fault } from '@stackwire/expr';
import { formatPath, type Json, type JsonObject, type Path } from '@stackwire/expr/json';
import { BYTES_PER_UNIT } from '../evaluate/costs.ts';
import { parseSelector } from '../manifest/selector.ts';
import { apiFaults } from './api.ts';
import { Compiler, quoteCondition } from './compiler.ts';
import { compileContract } from './contract.ts';
import { compileMember, compileReference, hasExpression } from './member.ts';
import { orderMembers, writersBehind } from './order.ts';
import { compileParamsSchema } from './params.ts';
import type { CompiledCheck, CompiledImport, CompiledMember, CompiledOutput, Program } from './program.ts';
import { rolloutFaults } from './rollout.ts';

export interface Compilation {
  program: Program;
  /** Every fault that needs no cluster to find. Paths start below `spec`. */
  faults: Fault[];
}

type Body = StackBody & { paramsSchema?: JsonObject; api?: { status?: JsonObject } };

const compilations = new WeakMap<Body, Compilation>();

/** Remembers its result for as long as the body lives, so a template compiles once for all its Stacks. */
export function compileBody(body: Body): Compilation {
  const compilation = compilations.get(body) ?? compile(body);
  compilations.set(body, compilation);
  return compilation;
}

/** Frees the body's program, once nothing else holds it. */
export function forgetCompiled(body: Body): void {
  compilations.delete(body);
}

/** The static faults of a whole object, with paths from its root (`spec.resources[0]…`). */
export function faultsOf(object: Stack | StackTemplate): Fault[] {
  const paced = 'rollout' in object.spec ? rolloutFaults(object.spec.rollout) : [];
  const served = object.kind === 'StackTemplate' ? apiFaults(object.spec) : [];
  return [...compileBody(object.spec).faults, ...paced, ...served].map((fault) => ({
    ...fault,
    path: ['spec', ...fault.path],
  }));
}

const NOUNS: Record<string, string> = { imports: 'import', resources: 'resource', checks: 'check', outputs: 'output' };

/** `resource "env", apply.data.URL: …`, for a fault as `compileBody` gives it. */
export function describeFault({ path, message }: Fault, body: Body): string {
  const [list = '', index, ...rest] = path;
  const part = typeof index === 'number' ? body[list as keyof StackBody]?.[index] : undefined;
  if (part === undefined) return `${formatPath(path)}: ${message}`;
  return `${NOUNS[list]} ${JSON.stringify(part.name)}${rest.length > 0 ? `, ${formatPath(rest)}` : ''}: ${message}`;
}

function compile(body: Body): Compilation {
  const { imports = [], checks = [], outputs = [] } = body;
  const resources = (body.resources ?? []).slice(0, LIMITS.membersPerStack);
  const variables = imports.map((entry) => entry.as ?? entry.name);
  const names = resources.map(({ name }) => name);
  const compiler = new Compiler(variables, names);
  if (body.resources !== undefined && body.resources.length > resources.length) {
    compiler.fault(['resources'], `has more than ${LIMITS.membersPerStack} members: split the Stack`, true);
  }
  checkVariables(imports, names, compiler);

  const compiledImports = imports.map((entry, index) => compileImport(entry, ['imports', index], compiler));
  const unordered = resources.map((member, index) => compileMember(member, index, compiler));
  const members = orderMembers(unordered, compiler);
  const writers = writersBehind(members);
  const program: Program = {
    params: body.paramsSchema && compileParamsSchema(body.paramsSchema, compiler),
    imports: compiledImports,
    members,
    checks: checks.map((check, index) => compileCheck(check, ['checks', index], writers, compiler)),
    outputs: outputs.map((output, index) => compileOutput(output, ['outputs', index], compiler)),
    instanceStatus: compiler.template(body.api?.status, { path: ['api', 'status'] }),
    usesCluster: compiler.used.has('cluster') && ![...variables, ...names].includes('cluster'),
    bytes: compiler.budget.spent * BYTES_PER_UNIT,
  };
  return { program, faults: compiler.faults };
}

function checkVariables(imports: readonly Import[], members: readonly string[], compiler: Compiler): void {
  const declared = [
    ...imports.map((entry, index) => ({
      name: entry.as ?? entry.name,
      path: ['imports', index, entry.as ? 'as' : 'name'],
    })),
    ...members.map((name, index) => ({ name, path: ['resources', index, 'name'] })),
  ];
  const seen = new Set<string>();
  for (const { name, path } of declared) {
    const advice = path[0] === 'imports' && path[2] === 'name' ? '; name the variable with `as`' : '';
    if (!/^[A-Za-z_]\w*$/.test(name)) compiler.fault(path, `a variable is made of letters, digits and "_"${advice}`);
    else if (RESERVED_NAMES.includes(name)) compiler.fault(path, `\`${name}\` is reserved${advice}`);
    else if (seen.has(name)) compiler.fault(path, `\`${name}\` is already the name of an import or resource${advice}`);
    seen.add(name);
  }
}

function checkLiteral(
  text: string | undefined,
  valid: (text: string) => boolean,
  path: Path,
  compiler: Compiler,
): void {
  if (text && !hasExpression(text) && !valid(text)) {
    compiler.fault(path, 'is not a valid name: use lower-case letters, digits and "-"');
  }
}

function compileImport(entry: Import, path: Path, compiler: Compiler): CompiledImport {
  checkLiteral(entry.name, isObjectName, [...path, 'name'], compiler);
  checkLiteral(entry.namespace, isNamespaceName, [...path, 'namespace'], compiler);
  return {
    variable: entry.as ?? entry.name,
    name: compiler.template(entry.name, { path: [...path, 'name'], static: true }),
    namespace: compiler.template(entry.namespace, { path: [...path, 'namespace'], static: true }),
    when: compiler.expression(entry.when, { path: [...path, 'when'], static: true }),
    optional: entry.optional ?? false,
    waitForReady: entry.waitForReady ?? false,
    remote: compileReference(entry.kubeconfigSecretRef, { path, static: true }, compiler),
  };
}

function compileCheck(
  check: Check,
  path: Path,
  writers: Map<string, CompiledMember>,
  compiler: Compiler,
): CompiledCheck {
  const expression = compiler.expression(check.expression, { path: [...path, 'expression'] });
  const message = compiler.template(check.message, { path: [...path, 'message'] });
  const blocks = check.blocks ?? 'Writes';
  const needs = compiler.membersIn(expression, message);
  const writer = needs.map((name) => writers.get(name)).find(Boolean);
  if (blocks === 'Writes' && writer !== undefined) {
    const cause = `holds back every write, so it cannot depend on the ${writer.verb} "${writer.name}"`;
    compiler.fault([...path, 'expression'], `${cause}; set blocks: Outputs`);
  }
  return { name: check.name, expression, expressionText: quoteCondition(check.expression), message, blocks, needs };
}

function compileOutput(output: OutputDeclaration, path: Path, compiler: Compiler): CompiledOutput {
  const { namespaces, namespaceSelector } = output.exportTo ?? {};
  checkLiteral(output.name, isObjectName, [...path, 'name'], compiler);
  for (const [index, namespace] of (Array.isArray(namespaces) ? namespaces : []).entries()) {
    if (typeof namespace === 'string') {
      checkLiteral(namespace, isNamespaceOrAll, [...path, 'exportTo', 'namespaces', index], compiler);
    }
  }
  const selector = namespaceSelector && parseSelector(namespaceSelector as Json);
  if (typeof selector === 'string') compiler.fault([...path, 'exportTo', 'namespaceSelector'], selector);
  const { rollout, revisionHistoryLimit, description, keys } = output;
  for (const fault of [...rolloutFaults(rollout), ...(keys ? compileContract(keys).faults : [])]) {
    compiler.fault([...path, ...fault.path], fault.message);
  }
  return {
    label: output.name,
    name: compiler.template(output.name, { path: [...path, 'name'], static: true }),
    when: compiler.expression(output.when, { path: [...path, 'when'], static: true }),
    values: compiler.template(output.values, { path: [...path, 'values'] }),
    secretValues: compiler.template(output.secretValues, { path: [...path, 'secretValues'] }),
    namespaces: compiler.template(namespaces, { path: [...path, 'exportTo', 'namespaces'], static: true }),
    namespaceSelector: typeof selector === 'string' ? undefined : selector,
    settings: { rollout, revisionHistoryLimit, description },
    keys,
    dependsOn: output.dependsOn && compiler.dependsOn(output.dependsOn, [...path, 'dependsOn']),
  };
}
