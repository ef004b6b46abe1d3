import { expect, test } from 'vitest';
import { Throttle } from './throttle.ts';

const outside = (origin) => ({ origin });
const through = (identity, origin = 1) => ({ origin, via: { identity, cause: { origin } } });

function bench() {
  const clock = { now: 0 };
  const throttle = new Throttle(() => clock.now);
  /** Writes if it may, and says whether it did. */
  const write = (content, cause, identity = 'x') => {
    const rewrite = { identity, manager: 'm', subject: identity, content, cause };
    const allowed = throttle.allows(rewrite);
    if (allowed) throttle.wrote(rewrite);
    return allowed;
  };
  const passing = (attempt) => Array.from({ length: 100 }, (_, round) => attempt(round)).filter(Boolean).length;
  return { clock, throttle, write, passing };
}

test('the same content again and again is a fight, whatever woke the Stack', () => {
  const { write, passing } = bench();
  expect(passing((round) => write('same', outside(round)))).toBe(11);
});

test('new content that follows from the last write is a loop', () => {
  const { write, passing } = bench();
  expect(passing((round) => write(`v${round}`, through('x')))).toBe(11);
});

test.each([
  ['from outside, to and fro', (round) => outside(round)],
  ['from one event, by many ways', (round) => through(`way${round}`)],
  ["from outside, by way of another Stack's write to the same object", (round) => through('x', round)],
])('new content %s is never slowed', (_, causeOf) => {
  const { throttle, write, passing } = bench();
  expect(passing((round) => write(`v${round % 2}`, causeOf(round)))).toBe(100);
  expect(endPass(throttle)).toEqual({ subjects: [], wakeInMs: undefined });
});

test('a held write is due when the end of the pass says, after a delay that doubles up to ten seconds', () => {
  const { clock, throttle, write, passing } = bench();
  passing(() => write('same', outside(1)));
  const delays = Array.from({ length: 6 }, () => {
    expect([write('same', outside(1)), throttle.holdsAWrite]).toEqual([false, true]);
    const { subjects, wakeInMs = NaN } = endPass(throttle);
    clock.now += wakeInMs;
    expect([subjects, write('same', outside(1))]).toEqual([['x'], true]);
    return Math.round(wakeInMs / 1000);
  });
  expect(delays).toEqual([1, 2, 4, 8, 10, 10]);
});

test('a fight slows neither a new value nor another object', () => {
  const { write, passing } = bench();
  passing(() => write('same', outside(1)));
  expect([write('same', outside(1), 'y'), write('new', outside(2))]).toEqual([true, true]);
});

test('a fight that has ended wakes the Stack once more, to be reported no longer', () => {
  const { clock, throttle, write, passing } = bench();
  passing(() => write('same', outside(1)));
  endPass(throttle);
  const { subjects, wakeInMs = NaN } = endPass(throttle);
  clock.now += wakeInMs;
  expect([subjects, endPass(throttle)]).toEqual([['x'], { subjects: [], wakeInMs: 1 }]);
  expect(throttle.endPass()).toBeUndefined();
  expect(passing(() => write('same', outside(1)))).toBe(11);
});

function endPass(throttle) {
  return { subjects: throttle.subjects, wakeInMs: throttle.endPass() };
}
