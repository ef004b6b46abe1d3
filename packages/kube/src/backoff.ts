import { setTimeout as sleep } from 'node:timers/promises';

/** Node runs a timer that is set for longer than this at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Doubles from `firstMs` with each failure, up to `mostMs`, less up to a quarter so that retries spread out. */
export function backoffMs(failures: number, firstMs: number, mostMs: number): number {
  return Math.min(mostMs, firstMs * 2 ** failures) * (1 - Math.random() / 4);
}

/** Resolves after the delay, or at once when the signal aborts. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(Math.min(Math.max(ms, 0), LONGEST_TIMER_MS), undefined, { signal }).catch(() => undefined);
}
