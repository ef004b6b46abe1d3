import { keyIn, type Output, type SecretKeyRef, type Stack, type StackTemplate } from '@stackwire/api';
import { describeRef, OUTPUTS, refOf, SECRETS, STACKS, TEMPLATES, type ObjectRef } from '@stackwire/api/kubernetes';
import { ClusterReader, refTo } from '@stackwire/controller';
import {
  clusterValue,
  evaluate,
  explain,
  isProblem,
  Problem,
  setUp,
  type Imported,
  type ImportSource,
  type World,
  type Write,
  type Written,
} from '@stackwire/engine';
import type { Declarations, Halt, Scope } from '@stackwire/expr';
import { connect } from './connect.ts';
import { Failure, NO } from './failure.ts';
import type { ClusterOptions } from './flags/shared.ts';

/** The variables of a live Stack, read with the user's rights. */
export async function scopeOfStack(
  name: string,
  options: ClusterOptions,
): Promise<{ declared: Declarations; scope: Scope; describe: (halt: Halt) => string }> {
  const { client, namespace } = await connect(options);
  const reader = new ClusterReader(client);
  const require = async <T>(ref: ObjectRef): Promise<T> => {
    const object = await reader.read(ref);
    if (object === null) throw new Failure(`${describeRef(ref)} does not exist`, NO);
    if (isProblem(object)) throw new Failure(object.fact);
    return object as T;
  };
  const stack = await require<Stack>({ ...STACKS, namespace, name });
  const { templateRef } = stack.spec;
  const setup = setUp(stack, templateRef && (await require<StackTemplate>(refTo(TEMPLATES, templateRef.name))));
  const { scope, imports, resources } = await evaluate(setup, observed(stack, reader));
  const cluster = clusterValue(await reader.cluster());
  const variables = new Set(['params', 'stack', 'cluster', ...[...imports, ...resources].map((part) => part.name)]);
  return {
    declared: { variables, methods: new Set(['has']) },
    describe: (halt) => explain(halt).fact,
    scope: (variable) => scope(variable) ?? (variable === 'cluster' ? cluster : undefined),
  };
}

/** A World in which a write only looks at the object as it is. */
function observed(stack: Stack, reader: ClusterReader): World {
  const local = <T>(remote: SecretKeyRef | undefined, work: () => Promise<T>): Promise<T | Problem> =>
    remote ? Promise.resolve(new Problem('ApiError', 'other clusters are not read from here')) : work();
  const look = async ({ manifest }: Write): Promise<Written | Problem> => {
    const object = await reader.read(refOf(manifest));
    if (object === null) return new Problem('WaitingForObject', `${describeRef(refOf(manifest))} does not exist`);
    return isProblem(object) ? object : { object };
  };
  const imported = async ({ namespace, name }: ImportSource): Promise<Imported | null | Problem> => {
    const key = keyIn(namespace, name);
    // The user may be able to read an Output that is not exported to the Stack.
    const status = stack.status?.imports?.find(({ output }) => output === key);
    if (status?.state === 'Excluded' || status?.reason === 'ImportUnavailable') return null;
    const found = await reader.read(refTo(OUTPUTS, key));
    if (found === null || isProblem(found)) return found;
    const output = found as Output;
    const secretName = output.spec.secretRef?.name;
    const secret = secretName === undefined ? null : await reader.read(refTo(SECRETS, keyIn(namespace, secretName)));
    return isProblem(secret) ? secret : { output, secret };
  };
  return {
    preview: false,
    cluster: () => reader.cluster(),
    kind: (apiVersion, kind, remote) => local(remote, () => reader.kind(apiVersion, kind)),
    read: (ref) => reader.read(ref),
    list: (query) => reader.list(query),
    import: (source) => local(source.remote, () => imported(source)),
    apply: look,
    patch: look,
    hasOutput: () => true,
  };
}
