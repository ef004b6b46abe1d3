import { impossibleField } from '@stackwire/api/kubernetes';
import type { Halt } from '@stackwire/expr';
import { formatPath, type Path } from '@stackwire/expr/json';
import { hint } from '../compile/compiler.ts';
import { DataLens, Missing } from './lenses.ts';
import { Problem } from './outcome.ts';

const MOST_KEYS_SHOWN = 12;

/** Why an expression stopped, in words that let its reader act. */
export function explain(halt: Halt): Problem {
  const subject = halt.expression === '' ? '' : `\`${halt.expression}\``;
  if (halt.kind === 'limit' || halt.kind === 'error') {
    const message = subject === '' ? halt.message : `${subject}: ${halt.message}`;
    return new Problem(halt.kind === 'limit' ? 'LimitExceeded' : 'EvaluationFailed', message);
  }
  const typo = typoOf(halt);
  if (typo !== undefined) {
    const { owner, path, allowed } = typo;
    const advice = hint(String(path.at(-1)), allowed) || `; the fields there are${listed(allowed)}`;
    return new Problem('UnknownField', `${subject}: the schema of ${owner} has no field ${formatPath(path)}${advice}`);
  }
  if (halt.kind === 'blocked') {
    const cause = halt.cause as Problem | Missing;
    return (cause instanceof Missing ? cause.problem : cause).holdsUp(subject);
  }
  const missingFrom = halt.lens instanceof DataLens ? halt.lens.origin.output : undefined;
  // It is a list, or its keys are sensitive.
  if (halt.keys === undefined) {
    const what = typeof halt.key === 'number' ? 'is past the end of its list' : 'is not set';
    return new Problem('WaitingForField', `${subject} ${what}`, { missingFrom });
  }
  const place = halt.lens?.label ? `is not in ${halt.lens.label}` : 'is not in its map';
  const near = typeof halt.key === 'string' ? hint(halt.key, halt.keys) : '';
  return new Problem('WaitingForField', `${subject} ${place}, which has${listed(halt.keys)}${near}`, { missingFrom });
}

/** Whether a wait is for a field that can never exist. */
export function isTypo(halt: Halt): boolean {
  return typoOf(halt) !== undefined;
}

/** Looks past the point where evaluation stopped, so that a typo shows even while its parent is still missing. */
function typoOf(halt: Halt): { owner: string; path: Path; allowed: string[] } | undefined {
  if ((halt.kind !== 'missing' && halt.kind !== 'blocked') || halt.insideHas) return undefined;
  const missing = halt.kind === 'blocked' && halt.cause instanceof Missing ? halt.cause : undefined;
  const lens = missing?.lens ?? halt.lens;
  const fields = missing ? halt.rest : halt.key === undefined ? [] : [halt.key, ...halt.rest];
  if (!(lens instanceof DataLens)) return undefined;
  const found = impossibleField(lens.schema, fields);
  if (found === undefined) return undefined;
  return { owner: lens.origin.name, path: [...lens.path, ...fields.slice(0, found.index + 1)], allowed: found.allowed };
}

function listed(keys: readonly string[]): string {
  if (keys.length === 0) return ' no keys';
  const more = keys.length > MOST_KEYS_SHOWN ? ` and ${keys.length - MOST_KEYS_SHOWN} more` : '';
  return `: ${keys.toSorted().slice(0, MOST_KEYS_SHOWN).join(', ')}${more}`;
}
