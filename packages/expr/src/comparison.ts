import { Budget } from './evaluate/budget.ts';
import { OPERATORS } from './evaluate/operators.ts';
import { toCondition } from './evaluate/result.ts';
import type { Scope } from './evaluate/run.ts';
import type { Result } from './halt.ts';
import { parse } from './syntax/parse.ts';
import type { Node } from './syntax/tree.ts';
import { evaluateTemplate, Hole } from './template.ts';
import type { Value } from './value/value.ts';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in'] as const;

export interface Comparison {
  operator: string;
  left: Result<Value>;
  right: Result<Value>;
}

/** The comparison that keeps a condition from being true: the whole of it, or the first term of an `&&` that is not. */
export function failedComparison(source: string, declared: ReadonlySet<string>, scope: Scope): Comparison | undefined {
  const expression = parse(source, declared);
  const evaluate = (root: Node): Result<Value> =>
    evaluateTemplate(new Hole({ ...expression, root }, 0), scope, new Budget());
  let node = expression.root;
  while (node.kind === 'logic' && !node.decisive) {
    const first = evaluate(node.left);
    node = first.kind === 'value' && toCondition(first.value) === true ? node.right : node.left;
  }
  if (node.kind !== 'call') return undefined;
  const { operation, operands } = node;
  const operator = COMPARISONS.find((name) => OPERATORS[name] === operation);
  return operator && { operator, left: evaluate(operands[0]!), right: evaluate(operands[1]!) };
}
