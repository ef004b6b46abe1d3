import { UNKNOWN_TEXT } from '@stackwire/expr';
import { isJsonObject, type Json, type JsonObject } from '@stackwire/expr/json';
import type { CompiledOutput } from '../compile/program.ts';
import { isSecretKey } from '../manifest/secret.ts';
import type { Context } from './context.ts';
import { EXCLUDED, isProblem, READY, rootCause, type Part, type Problem } from './outcome.ts';
import type { WiredOutput } from './wiring.ts';

export interface OutputContent {
  values: JsonObject;
  secretValues: Record<string, string>;
  /** In a preview: even the keys are not known until something has been applied. */
  unknown?: boolean;
}

/** The Output is Ready exactly when `outcome` is. */
export interface OutputResult extends Part {
  wired: WiredOutput;
  /** What to publish now. Without it, an Output that exists keeps its last good values. */
  content: OutputContent | undefined;
}

export interface OutputGates {
  /** A check that does not hold. */
  check: Problem | undefined;
  /** What the members that the Output waits for are not ready by. */
  members: Problem | undefined;
  published: boolean;
  preview: boolean;
}

export function evaluateOutput(wired: WiredOutput, gates: OutputGates, context: Context): OutputResult {
  const { name, compiled } = wired;
  if (wired.excluded) return { name, wired, outcome: EXCLUDED, content: undefined };
  if (gates.check) return { name, wired, outcome: gates.check.holdsUp().at(context.place), content: undefined };
  const content = renderContent(compiled, context, gates.preview);
  const unready = gates.members?.holdsUp().at(context.place);
  const follows = gates.published && compiled.dependsOn === undefined;
  const publishable = !isProblem(content) && (unready === undefined || follows);
  return { name, wired, outcome: rootCause([content, unready]) ?? READY, content: publishable ? content : undefined };
}

function renderContent(compiled: CompiledOutput, context: Context, preview: boolean): OutputContent | Problem {
  const values = (compiled.values && context.renderPublic(compiled.values, ['values'])) ?? {};
  if (isProblem(values)) return values;
  const secret = compiled.secretValues && context.render(compiled.secretValues, ['secretValues']);
  if (isProblem(secret)) return secret;
  if (secret?.sensitive.some((path) => path.length === 0)) {
    return context.fail(
      'SensitiveValue',
      ['secretValues'],
      'has keys that come from a sensitive value, and keys are public: write each key out',
    );
  }
  const secrets = secret?.json ?? {};
  if (preview && (values === UNKNOWN_TEXT || secrets === UNKNOWN_TEXT)) {
    return { values: {}, secretValues: {}, unknown: true };
  }
  if (!isJsonObject(values)) return context.fail('EvaluationFailed', ['values'], 'must be a map');
  if (!isJsonObject(secrets)) return context.fail('EvaluationFailed', ['secretValues'], 'must be a map');

  const entries = Object.entries(secrets);
  for (const [key, value] of entries) {
    const fault = secretFault(key, value, values);
    if (fault !== undefined) return context.fail('EvaluationFailed', ['secretValues', key], fault);
  }
  return { values, secretValues: Object.fromEntries(entries.map(([key, value]) => [key, String(value as string)])) };
}

function secretFault(key: string, value: Json, values: JsonObject): string | undefined {
  if (!isSecretKey(key)) return 'is not a valid key: use letters, digits, "-", "_" and "."';
  if (Object.hasOwn(values, key)) return 'is in values too, and an importer sees both as one map';
  return typeof value === 'object' ? 'must be a string; json.encode makes one of a list or map' : undefined;
}
