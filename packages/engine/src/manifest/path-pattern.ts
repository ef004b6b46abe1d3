import { formatPath, own, stringifyJson, type Json } from '@stackwire/expr/json';

/** One step of a path such as `spec.containers[name=app].env[0]`, `args[*]` or `labels["a.b/c"]`. */
export type Step = { key: string } | { index: number } | { field: string; value: string } | 'every';
export type PathPattern = readonly Step[];

const QUOTED = String.raw`"(?:[^"\\\p{Cc}]|\\["\\bfnrt]|\\u[\da-fA-F]{4})*"`;
const STEP = new RegExp(
  String.raw`(?:^|(?<=.)\.)(?<key>[^.[\]"'*\s]+)|\[(?:(?<every>\*)|(?<index>\d+)|(?<odd>${QUOTED})|(?<field>[\w-]+)=(?<value>${QUOTED}|[^\]"]+))\]`,
  'guy',
);

/** Undefined if the text is not a path. */
export function parsePathPattern(text: string): PathPattern | undefined {
  const found = [...text.matchAll(STEP)];
  if (text === '' || found.map(([step]) => step).join('') !== text) return undefined;
  return found.map(({ groups: { key, index, odd, field, value } = {} }): Step => {
    if (key !== undefined) return { key };
    if (odd !== undefined) return { key: unquote(odd) };
    if (index !== undefined) return { index: Number(index) };
    return field !== undefined && value !== undefined ? { field, value: unquote(value) } : 'every';
  });
}

function unquote(text: string): string {
  return text.startsWith('"') ? (JSON.parse(text) as string) : text;
}

/** Whether a step selects the map entry or list item `child`, found at `at`. */
function stepSelects(step: Step, at: string | number, child: Json | undefined): boolean {
  if (step === 'every') return true;
  if ('key' in step) return step.key === at;
  if ('index' in step) return step.index === at;
  return typeof at === 'number' && plainText(own(child, step.field)) === step.value;
}

/** What is left of each pattern that goes on through this child. An empty one has reached its end. */
export function descend(patterns: readonly PathPattern[], at: string | number, child: Json | undefined): PathPattern[] {
  return patterns.filter(([step]) => step !== undefined && stepSelects(step, at, child)).map((steps) => steps.slice(1));
}

export function reachesEnd(patterns: readonly PathPattern[]): boolean {
  return patterns.some((pattern) => pattern.length === 0);
}

export function formatPathPattern(pattern: PathPattern): string {
  const steps = pattern.map((step) => {
    if (step === 'every') return '[*]';
    if ('field' in step) {
      return `[${step.field}=${/^[^\]"]+$/.test(step.value) ? step.value : JSON.stringify(step.value)}]`;
    }
    const text = formatPath(['key' in step ? step.key : step.index]);
    return text.startsWith('[') ? text : `.${text}`;
  });
  return steps.join('').replace(/^\./, '');
}

export function plainText(value: Json | undefined): string | undefined {
  return typeof value === 'string' || value === undefined ? value : stringifyJson(value);
}
