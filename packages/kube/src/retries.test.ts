import { expect, test } from 'vitest';
import { Retries } from './retries.ts';

const reply = (code, retryAfterSeconds = NaN) => ({ code, retryAfterSeconds, text: '' });

test.each([429, 500, 503])('a %i with Retry-After is tried ten more times', (code) => {
  const retries = new Retries(true, Infinity);
  for (let retry = 0; retry < 10; retry++) expect(retries.afterReply(reply(code, 15))).toBe(15_000);
  expect(() => retries.afterReply(reply(code, 15))).toThrow(`HTTP ${code}`);
});

test.each([reply(429), reply(503), reply(409, 1)])('%o is final', (final) => {
  expect(() => new Retries(false, Infinity).afterReply(final)).toThrow(`HTTP ${final.code}`);
});

test('the waits together stay within the limit', () => {
  const retries = new Retries(false, 5000);
  expect(retries.afterReply(reply(429, 3))).toBe(3000);
  expect(() => retries.afterReply(reply(429, 3))).toThrow('HTTP 429');
});

test('a 401 is tried once more, even after a wait', () => {
  const retries = new Retries(false, 5000);
  retries.afterReply(reply(429, 1));
  expect(retries.afterReply(reply(401))).toBe(0);
  expect(() => retries.afterReply(reply(401))).toThrow('HTTP 401');
});

test('a write that may have happened is not reported as refused', () => {
  const retries = new Retries(true, 5000);
  retries.afterReply(reply(504, 1));
  expect(() => retries.afterReply(reply(409))).toThrow('HTTP 504');
});
