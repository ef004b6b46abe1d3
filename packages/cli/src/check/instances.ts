import { keyOf } from '@stackwire/api';
import type { KubeObject } from '@stackwire/api/kubernetes';
import { crdOf, foreignStack, resourceOfApi } from '@stackwire/engine';
import { faultsOf, hint } from '@stackwire/engine/compile';
import { isJsonObject } from '@stackwire/expr/json';
import type { Input } from '../files/input.ts';
import type { Instance } from '../files/instances.ts';
import type { Fault } from './finding.ts';

/** What keeps an instance from having its Stack at all. */
export function instanceRefusals({ manifest: { object }, template, stack }: Instance, { stacks }: Input): Fault[] {
  const { apiVersion } = resourceOfApi(template.spec.api!);
  const conflict = foreignStack(stacks.get(keyOf(stack))?.stored ?? stack, object);
  const strays = Object.keys(object).filter(
    (key) => !['apiVersion', 'kind', 'metadata', 'spec', 'status'].includes(key),
  );
  return [
    ...(object.apiVersion === apiVersion ? [] : [{ path: ['apiVersion'], message: `must be ${apiVersion}` }]),
    ...(conflict ? [{ path: ['metadata', 'name'], message: conflict.message }] : []),
    ...strays.map((key) => ({
      path: [key],
      message: `unknown field ${JSON.stringify(key)}${hint(key, ['spec'])}`,
      inKey: true,
    })),
    ...(isJsonObject(object['spec'] ?? {}) ? [] : [{ path: ['spec'], message: 'must be a map' }]),
  ];
}

/** A fault of an instance's Stack, where the instance's own manifest has it. */
export function onInstance(fault: Fault): Fault {
  const [, field, ...rest] = fault.path;
  return { ...fault, path: field === 'params' ? ['spec', ...rest] : ['kind'] };
}

/** The CRDs that the files' sound templates would become. */
export function generatedCrds({ templates }: Input): KubeObject[] {
  return [...templates.values()].flatMap(({ stored }) =>
    stored.spec.api && faultsOf(stored).length === 0 ? [crdOf(stored, stored.spec.api)] : [],
  );
}
