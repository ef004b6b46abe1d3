import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Semaphore } from './semaphore.ts';

/** Requests that stay under way until they are ended by name. */
function requestsThrough(semaphore: Semaphore) {
  const running = new Map();
  const start = (name: string, namespace?: string) =>
    void semaphore.run(() => new Promise((_, fail) => running.set(name, fail)), namespace).catch(() => undefined);
  const end = async (name: string) => {
    running.get(name)(new Error('refused'));
    running.delete(name);
    await nextTurn();
  };
  return { start, end, running: () => [...running.keys()] };
}

test('a namespace gets three quarters of the permits, and requests of no namespace all of them', () => {
  const [tenant, own] = [requestsThrough(new Semaphore(4)), requestsThrough(new Semaphore(4))];
  for (const name of ['1', '2', '3', '4', '5']) {
    tenant.start(name, 'a');
    own.start(name);
  }
  expect(tenant.running()).toEqual(['1', '2', '3']);
  expect(own.running()).toEqual(['1', '2', '3', '4']);
});

test('a place is freed by a failure too, and goes to the namespaces in turn', async () => {
  const { start, end, running } = requestsThrough(new Semaphore(1));
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2']) start(name, name[0]);
  for (const name of ['a1', 'a2', 'b1', 'a3', 'b2']) {
    expect(running()).toEqual([name]);
    await end(name);
  }
  start('late', 'a');
  expect(running()).toEqual(['late']);
});
