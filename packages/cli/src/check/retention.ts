import type { Stack, StackBody } from '@stackwire/api';
import type { Setup } from '@stackwire/engine';
import { targetsOf } from '@stackwire/engine/analyze';
import { compileBody, type CompiledMember } from '@stackwire/engine/compile';
import type { Fault } from './finding.ts';

/** Of the `generate` Secrets that would be deleted while something that may depend on them stays. */
function lostSecrets(applied: CompiledMember[], policyOf: (member: CompiledMember) => unknown): Fault[] {
  const retained = applied.find((member) => policyOf(member) === 'Retain' && !member.options.generate);
  if (retained === undefined) return [];
  return applied
    .filter((member) => member.options.generate && policyOf(member) === 'Delete')
    .map(({ name, index }) => ({
      path: ['spec', 'resources', index, 'generate'],
      inKey: true,
      warning: true,
      message: `resource "${retained.name}" is retained and the Secret of resource "${name}" is not, so its generated values would be lost: give it deletionPolicy: Retain too`,
    }));
}

/** As far as it shows without params: a policy that an expression gives is left to each Stack. */
export function templateRetentionWarnings(body: StackBody): Fault[] {
  const applied = compileBody(body).program.members.filter(({ verb }) => verb === 'apply');
  return lostSecrets(applied, ({ index }) => body.resources?.[index]?.deletionPolicy ?? 'Delete');
}

export function stackRetentionWarnings({ spec }: Stack, setup: Setup): Fault[] {
  if (!setup.program?.members.some(({ options }) => options.generate)) return [];
  const included = new Set(targetsOf(setup).map(({ member }) => member));
  const applied = [...included].filter(({ name }) => setup.policies.has(name));
  const warnings = lostSecrets(applied, ({ name }) => setup.policies.get(name) ?? spec.deletionPolicy ?? 'Delete');
  if (spec.templateRef === undefined) return warnings;
  return warnings.map(({ message }) => ({ path: ['spec', 'templateRef', 'name'], message, warning: true }));
}
