import { keyIn, type Stack } from '@stackwire/api';
import { describeRef, NAMESPACES, refTo, STACKS, unlessForbidden } from '@stackwire/api/kubernetes';
import { explain } from '@stackwire/engine';
import type { Declarations, Halt, Scope } from '@stackwire/expr';
import { Kinds } from '@stackwire/kube';
import { observe } from '@stackwire/preview';
import { ClusterSource } from '@stackwire/preview/dry-run';
import { connect } from './connect.ts';
import { Failure, NO } from './failure.ts';
import type { ClusterOptions } from './flags/shared.ts';

/** The variables of a live Stack, read with the user's rights. */
export async function scopeOfStack(
  name: string,
  options: ClusterOptions,
): Promise<{ declared: Declarations; scope: Scope; describe: (halt: Halt) => string; gaps: string[] }> {
  const { client, namespace } = await connect(options);
  const source = new ClusterSource(client, new Kinds(client));
  const ref = refTo(STACKS, keyIn(namespace, name));
  const [stack] = await Promise.all([source.get(ref), unlessForbidden(source.get(refTo(NAMESPACES, namespace)))]);
  if (stack === null) throw new Failure(`${describeRef(ref)} does not exist`, NO);
  const { evaluation, cluster, gaps } = await observe(source, stack as Stack);
  const { scope, imports, resources, problem } = evaluation;
  if (problem?.reason === 'WaitingForTemplate') throw gaps[0] ? new Failure(gaps[0]) : new Failure(problem.fact, NO);
  const variables = new Set(['params', 'stack', 'cluster', ...[...imports, ...resources].map((part) => part.name)]);
  return {
    declared: { variables, methods: new Set(['has']) },
    describe: (halt) => explain(halt).fact,
    scope: (variable) => scope(variable) ?? (variable === 'cluster' ? cluster : undefined),
    gaps,
  };
}
