import { LIMITS } from '@stackwire/expr';
import {
  isJsonObject,
  own,
  stringifyJson,
  Unknown,
  UNKNOWN_TEXT,
  withUnknownKeys,
  type Json,
  type JsonObject,
  type Path,
} from '@stackwire/expr/json';
import type { CompiledOutput } from '../compile/program.ts';
import { isSecretKey } from '../manifest/secret.ts';
import type { Context } from './context.ts';
import { EXCLUDED, isProblem, READY, rootCause, type Part, type Problem } from './outcome.ts';
import type { WiredOutput } from './wiring.ts';

export interface OutputContent {
  values: JsonObject | Unknown;
  secretValues: Record<string, string | Unknown>;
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
}

/** What an Output, or an instance's status, is computed from. */
type Published = Partial<Pick<CompiledOutput, 'values' | 'secretValues' | 'dependsOn'>>;

export type Publication = Pick<OutputResult, 'outcome' | 'content'>;

export function evaluateOutput(wired: WiredOutput, gates: OutputGates, context: Context): OutputResult {
  const { name, compiled } = wired;
  if (wired.excluded) return { name, wired, outcome: EXCLUDED, content: undefined };
  return { name, wired, ...evaluatePublished(compiled, ['values'], gates, context) };
}

/** `field` is where the values stand in the context's place. */
export function evaluatePublished(compiled: Published, field: Path, gates: OutputGates, context: Context): Publication {
  if (gates.check) return { outcome: gates.check.holdsUp().at(context.place), content: undefined };
  const content = renderContent(compiled, field, context);
  const unready = gates.members?.holdsUp().at(context.place);
  const follows = gates.published && compiled.dependsOn === undefined;
  const publishable = !isProblem(content) && (unready === undefined || follows);
  return { outcome: rootCause([content, unready]) ?? READY, content: publishable ? content : undefined };
}

function renderContent(compiled: Published, field: Path, context: Context): OutputContent | Problem {
  const values = (compiled.values && context.renderPublic(compiled.values, field)) ?? {};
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
  const secrets = secret?.json instanceof Unknown ? withUnknownKeys() : (secret?.json ?? {});
  if (!isJsonObject(values) && !(values instanceof Unknown)) {
    return context.fail('EvaluationFailed', ['values'], 'must be a map');
  }
  if (!isJsonObject(secrets)) return context.fail('EvaluationFailed', ['secretValues'], 'must be a map');

  const entries = Object.entries(secrets);
  for (const [key, value] of entries) {
    const fault = secretFault(key, value, values);
    if (fault !== undefined) return context.fail('EvaluationFailed', ['secretValues', key], fault);
  }
  const texts = entries.map(
    ([key, value]) => [key, value instanceof Unknown ? value : String(value as string)] as const,
  );
  const content = { values, secretValues: Object.fromEntries(texts) };
  return oversize(content, context) ?? content;
}

/** A dry run would not tell: it is the store behind the API server that refuses. */
function oversize({ values, secretValues }: OutputContent, context: Context): Problem | undefined {
  const sizes = [
    ['values', Buffer.byteLength(stringifyJson(values)), LIMITS.outputValuesBytes],
    [
      'secretValues',
      Buffer.byteLength(
        Object.values(secretValues)
          .filter((text) => typeof text === 'string')
          .join(''),
      ),
      LIMITS.secretValuesBytes,
    ],
  ] as const;
  const [field, , limit] = sizes.find(([, size, most]) => size > most) ?? [];
  return field && context.fail('LimitExceeded', [field], `take more than ${limit} bytes: split the Output`);
}

function secretFault(key: string, value: Json, values: Json): string | undefined {
  if (key === UNKNOWN_TEXT && value instanceof Unknown) return undefined;
  if (!isSecretKey(key)) return 'is not a valid key: use letters, digits, "-", "_" and "."';
  if (own(values, key) !== undefined) return 'is in values too, and an importer sees both as one map';
  const isText = typeof value !== 'object' || value instanceof Unknown;
  return isText ? undefined : 'must be a string; json.encode makes one of a list or map';
}
