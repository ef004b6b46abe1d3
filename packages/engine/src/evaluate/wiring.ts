import {
  isNamespaceName,
  isNamespaceOrAll,
  isObjectName,
  type DeletionPolicy,
  type ExportTo,
  type SecretKeyRef,
  type Stack,
} from '@stackwire/api';
import type { Compiled } from '@stackwire/expr';
import { Unknown, type Json, type Path } from '@stackwire/expr/json';
import type { CompiledImport, CompiledMember, CompiledOutput, Verb } from '../compile/program.ts';
import type { Context } from './context.ts';
import { isProblem, rootCause, solved, type Problem } from './outcome.ts';
import { referenceOf } from './remote.ts';

// The fields that are evaluated before anything runs, from `params` and `stack` alone.

export interface ImportSource {
  namespace: string;
  name: string;
  remote: SecretKeyRef | undefined;
}

export interface WiredImport {
  variable: string;
  /** Undefined when `when` excludes it. */
  source: ImportSource | undefined;
  optional: boolean;
  waitForReady: boolean;
}

export interface WiredOutput {
  name: string;
  excluded: boolean;
  exportTo: ExportTo | undefined;
  /** It is of an older revision of the template alone, so its `exportTo` may not widen that of the Output. */
  onlyNarrows?: boolean;
  compiled: CompiledOutput;
}

function faulty(context: Context, ...fields: (Compiled | undefined)[]): Problem | undefined {
  return fields.some((field) => field?.faults.length) ? context.fail('InvalidSpec', [], 'is not valid') : undefined;
}

function nameFrom(
  json: Json | Problem,
  valid: (name: string) => boolean,
  field: Path,
  context: Context,
): string | Problem {
  if (isProblem(json)) return json;
  if (typeof json !== 'object' && valid(String(json))) return String(json);
  return context.fail('EvaluationFailed', field, 'must give a name of lower-case letters, digits and "-"');
}

export function isChosenByParams({ name, namespace, when, remote }: CompiledImport): boolean {
  return [name, namespace, when, remote?.name].some((field) => field?.variables.has('params'));
}

export function wireImport(entry: CompiledImport, ownNamespace: string, context: Context): WiredImport | Problem {
  const { variable, optional, waitForReady } = entry;
  const included =
    faulty(context, entry.when, entry.name, entry.namespace, entry.remote?.name) ??
    context.condition(entry.when, ['when']);
  if (isProblem(included)) return included;
  if (!included) return { variable, source: undefined, optional, waitForReady };
  const name = nameFrom(context.renderPublic(entry.name, ['name']), isObjectName, ['name'], context);
  const given = entry.namespace && context.renderPublic(entry.namespace, ['namespace']);
  const namespace = nameFrom(
    given === '' ? ownNamespace : (given ?? ownNamespace),
    isNamespaceName,
    ['namespace'],
    context,
  );
  if (isProblem(name)) return name;
  const remote = referenceOf(entry, context);
  if (isProblem(remote)) return remote;
  if (remote instanceof Unknown) {
    return context.fail('EvaluationFailed', ['kubeconfigSecretRef', 'name'], 'is not known yet');
  }
  return isProblem(namespace) ? namespace : { variable, source: { namespace, name, remote }, optional, waitForReady };
}

export function wireOutput(compiled: CompiledOutput, context: Context): WiredOutput | Problem {
  const included =
    faulty(context, compiled.when, compiled.name, compiled.namespaces) ?? context.condition(compiled.when, ['when']);
  if (isProblem(included)) return included;
  const name = nameFrom(context.renderPublic(compiled.name, ['name']), isObjectName, ['name'], context);
  if (!included) {
    return { name: isProblem(name) ? compiled.label : name, excluded: true, exportTo: undefined, compiled };
  }
  if (isProblem(name)) return name;

  const field = ['exportTo', 'namespaces'];
  const listed = (compiled.namespaces && context.renderPublic(compiled.namespaces, field)) ?? [];
  if (isProblem(listed)) return listed;
  const names = [listed].flat(2).map((entry) => nameFrom(entry as Json, isNamespaceOrAll, field, context));
  const { namespaceSelector } = compiled;
  const exportTo = {
    ...(names.length > 0 && { namespaces: solved(names) }),
    ...(namespaceSelector && { namespaceSelector }),
  };
  return (
    rootCause(names) ?? {
      name,
      excluded: false,
      exportTo: Object.keys(exportTo).length > 0 ? exportTo : undefined,
      compiled,
    }
  );
}

interface WiredPolicy {
  member: string;
  verb: Verb;
  /** The member's own. */
  policy: DeletionPolicy | undefined;
  /** By its own policy, or by the Stack's, which a `patch` does not inherit. */
  retains: boolean;
  clash: Problem | undefined;
}

export function wirePolicy(
  { name, verb, deletionPolicy, options }: CompiledMember,
  stack: Stack,
  context: Context,
): WiredPolicy | Problem {
  const field = ['deletionPolicy'];
  const policy =
    faulty(context, deletionPolicy) ?? (deletionPolicy && context.renderPublic(deletionPolicy, field)) ?? undefined;
  if (isProblem(policy)) return policy;
  if (policy !== undefined && policy !== 'Delete' && policy !== 'Retain') {
    return context.fail('EvaluationFailed', field, 'must give Delete or Retain');
  }
  const retains = (policy ?? (verb === 'apply' ? stack.spec.deletionPolicy : undefined)) === 'Retain';
  const clashes = options.recreate && retains;
  const advice =
    'deletes the object, so it cannot go with Retain: set deletionPolicy: Delete on this resource, or remove recreate';
  return {
    member: name,
    verb,
    policy,
    retains,
    clash: clashes ? context.fail('InvalidSpec', ['recreate'], advice) : undefined,
  };
}
