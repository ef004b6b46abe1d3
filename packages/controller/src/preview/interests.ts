import type { Stack, StackBody } from '@stackwire/api';
import { identityOf, NAMESPACES, OUTPUTS, textAt } from '@stackwire/api/kubernetes';
import type { Setup } from '@stackwire/engine';
import { hasExpression } from '@stackwire/engine/compile';
import { nodeOf } from '@stackwire/engine/graph';
import { collectionOf } from './layers.ts';
import { refTo } from './state.ts';

/** What a Stack that has not been run would react to, as far as its spec tells. */
export function interestsOf(stack: Stack, setup: Setup, body: StackBody | undefined): string[] {
  const { imports, outputs } = nodeOf(stack, setup);
  const wires = [...imports.keys(), ...outputs.keys()].map((key) => identityOf(refTo(OUTPUTS, key)));
  const labels = imports.size > 0 ? [identityOf(refTo(NAMESPACES, setup.namespace))] : [];
  const reads = (setup.program?.members ?? []).flatMap(({ verb, literalType, index, remote }) => {
    if ((verb !== 'read' && verb !== 'list') || literalType === undefined || remote) return [];
    const source = body?.resources?.[index]?.[verb];
    const [name, written] = [textAt(source, 'name'), textAt(source, 'namespace') || setup.namespace];
    const anywhere = hasExpression(written) || (verb === 'list' && Object.hasOwn(source as object, 'allNamespaces'));
    if (anywhere) return [collectionOf(literalType)];
    if (name === undefined || hasExpression(name)) return [collectionOf({ ...literalType, namespace: written })];
    // Whether the kind has namespaces is not known here.
    return [written, undefined].map((namespace) => identityOf({ ...literalType, namespace, name }));
  });
  return [...wires, ...labels, ...reads];
}
