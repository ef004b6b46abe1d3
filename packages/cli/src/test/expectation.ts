import {
  Budget,
  compileExpression,
  describeHalt,
  failedComparison,
  toCondition,
  toJson,
  typeName,
  type Halt,
  type Result,
  type Scope,
  type Value,
} from '@stackwire/expr';
import { stringifyJson } from '@stackwire/expr/json';
import { clip } from '@stackwire/engine/manifest';

const VARIABLES = new Set(['stacks', 'objects', 'outputs']);
const LONGEST_VALUE = 2000;

/** Undefined if the condition holds, and otherwise the lines that say why it does not. */
export function whyNot(condition: string, scope: Scope): string[] | undefined {
  const source = /^\s*\$\{([^]*)\}\s*$/.exec(condition)?.[1] ?? condition;
  const compiled = compileExpression(source, { variables: VARIABLES });
  if (compiled.faults.length > 0) return compiled.faults.map(({ message }) => message);
  const result = compiled.evaluate(scope, new Budget());
  if (result.kind !== 'value') return [describe(result)];
  const verdict = toCondition(result.value);
  if (verdict === true) return undefined;
  if (verdict === undefined) return [`it must give true or false, and gives ${typeName(result.value)} ${show(result)}`];

  const comparison = failedComparison(source, VARIABLES, scope);
  const sides = comparison ? [`left:  ${show(comparison.left)}`, `right: ${show(comparison.right)}`] : [];
  if (verdict === false) return comparison ? sides : ['it is false'];
  return [
    ...sides,
    'it depends on a value that only a cluster can supply: give the test an object that has that value',
  ];
}

function describe(halt: Halt): string {
  const keys =
    halt.kind === 'missing' && halt.keys
      ? ` (the keys there are: ${clip(halt.keys.join(', '), LONGEST_VALUE) || 'none'})`
      : '';
  return describeHalt(halt) + keys;
}

function show(result: Result<Value>): string {
  const shown = result.kind === 'value' ? toJson(result.value, new Budget(), { display: true }) : result;
  return shown.kind === 'value' ? clip(stringifyJson(shown.value.json), LONGEST_VALUE) : describe(shown);
}
