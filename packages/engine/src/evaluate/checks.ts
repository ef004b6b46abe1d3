import type { CompiledCheck } from '../compile/program.ts';
import { plainText } from '../manifest/path-pattern.ts';
import type { Context } from './context.ts';
import { isProblem, READY, type Outcome } from './outcome.ts';

export function evaluateCheck(check: CompiledCheck, context: Context): Outcome {
  const holds = context.condition(check.expression, ['expression']);
  if (holds !== false) return isProblem(holds) ? holds : READY;
  const plain = `${check.expressionText} does not hold`;
  const message = check.message && context.renderPublic(check.message, ['message']);
  if (!isProblem(message)) return context.fail('CheckFailed', [], plainText(message ?? undefined) || plain);
  if (message.reason === 'SensitiveValue' || message.reason === 'LimitExceeded') return message;
  return context.fail('CheckFailed', [], `${plain}, and its message cannot be made: ${message.message}`);
}
