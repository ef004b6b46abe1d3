import { expect, test } from 'vitest';
import { Shares } from './shares.ts';

const MIB = 2 ** 20;

function start(shares, namespace, mib = 0) {
  const { promise, resolve } = Promise.withResolvers();
  let share;
  const ended = shares.during(namespace, (given) => ((share = given), promise));
  share.hold(mib * MIB);
  return { share, goes: () => share.wait() === undefined, end: () => (resolve(), ended) };
}

test("a namespace's large passes go one after the other, while small ones and other namespaces go on", async () => {
  const shares = new Shares(200 * MIB);
  const passes = [start(shares, 'a', 16), start(shares, 'a', 16), start(shares, 'a'), start(shares, 'b', 16)];
  expect(passes.map(({ goes }) => goes())).toEqual([true, false, true, true]);
  const woken = passes[1].share.wait();
  await passes[0].end();
  await woken;
  expect(passes[1].goes()).toBe(true);
});

test('passes that have yet to take a step wait once enough of their namespace wait', () => {
  const shares = new Shares(200 * MIB);
  const passes = [16, 16, 16, 16, 0].map((mib) => start(shares, 'a', mib));
  expect(passes.map(({ goes }) => goes())).toEqual([true, false, false, false, false]);
  expect(start(shares, 'b').goes()).toBe(true);
});

test('past the budget of all, only the oldest large pass and the small ones go on', async () => {
  const shares = new Shares(200 * MIB);
  const passes = [start(shares, 'a', 120), start(shares, 'b', 120), start(shares, 'c')];
  expect(passes.map(({ goes }) => goes())).toEqual([true, false, true]);
  for (const { end } of passes) await end();
  expect(shares.usage()).toEqual([]);
});

test('after a long step its namespace rests, though the pass has ended, and no other does', async () => {
  const shares = new Shares(200 * MIB);
  const slow = start(shares, 'a');
  slow.share.ran(30);
  await slow.end();
  const [next, other] = [start(shares, 'a'), start(shares, 'b')];
  expect([next.goes(), other.goes()]).toEqual([false, true]);
  await next.share.wait();
  expect(next.goes()).toBe(true);
});
