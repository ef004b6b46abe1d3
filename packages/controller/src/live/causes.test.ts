import { expect, test } from 'vitest';
import { Causes, loopsBackTo, newerCause } from './causes.ts';

const reply = (resourceVersion) => async () => ({ metadata: { resourceVersion } });

test('a change that we wrote carries its cause on, and a later change is from outside', async () => {
  const causes = new Causes();
  const cause = causes.outside();
  await causes.write('a', cause, reply('9'));
  expect(causes.of('a', '9').origin).toBe(cause.origin);
  expect(causes.of('a', '10').origin).toBeGreaterThan(cause.origin);
  expect(causes.of('b', '9').origin).toBeGreaterThan(cause.origin);
});

test('an echo that overtakes the reply is still ours, but a write that failed causes nothing', async () => {
  const causes = new Causes();
  const cause = causes.outside();
  const request = Promise.withResolvers<never>();
  const writing = causes.write('a', cause, () => request.promise);
  expect(causes.of('a', '5').origin).toBe(cause.origin);
  request.reject(new Error('refused'));
  await expect(writing).rejects.toThrow('refused');
  expect(causes.of('a', '5').origin).toBeGreaterThan(cause.origin);
});

test('a chain knows the objects that it has passed, and does not grow as it goes round', async () => {
  const causes = new Causes();
  const round = async (cause, version) => {
    await causes.write('a', cause, reply(version));
    await causes.write('b', causes.of('a', version), reply(version));
    return causes.of('b', version);
  };
  const once = await round(causes.outside(), '1');
  expect(['a', 'b', 'c'].map((identity) => loopsBackTo(identity, once))).toEqual([true, true, false]);
  expect(await round(once, '2')).toBe(once);
});

test('a later outside event outranks the echo of an earlier one, in either order', () => {
  const [echo, event] = [{ origin: 1, via: { identity: 'a', cause: { origin: 1 } } }, { origin: 2 }];
  expect([newerCause(echo, event), newerCause(event, echo), newerCause({ origin: 1 }, echo)]).toEqual([
    event,
    event,
    echo,
  ]);
});
