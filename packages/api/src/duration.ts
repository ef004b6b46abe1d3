const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const PART = String.raw`([0-9]+(\.[0-9]+)?)(ms|s|m|h)`;

export const DURATION_PATTERN = `^(${PART})+$`;

/** The milliseconds of a duration as kubectl writes it, such as `1m30s`. Undefined for any other text. */
export function durationMs(text: string): number | undefined {
  if (!new RegExp(DURATION_PATTERN).test(text)) return undefined;
  const parts = [...text.matchAll(new RegExp(PART, 'g'))];
  return Math.ceil(parts.reduce((sum, [, amount, , unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0));
}
