import { Graph, Multimap } from '@stackwire/engine/graph';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Topics } from './topics.ts';
import { Routing } from './routing.ts';

test('a flood of edits that are slow to take in pauses other Stacks for a quarter of a second', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const [stacks, templates, outputs, secrets] = Array.from({ length: 4 }, () => new Map());
  const caches = {
    catalogs: new Map(),
    templateRevisions: new Map(),
    stacks,
    templates,
    outputs,
    secrets,
    graph: new Graph({}),
    outputsByPublisher: new Multimap(),
  };
  const steps = [];
  const runner = {
    scheduler: { pause: () => steps.push('pause'), resume: () => steps.push('resume') },
    queueAll: vi.fn(),
    wake: vi.fn(),
    outdate: vi.fn(),
    untrack: () => steps.push('edit') && vi.advanceTimersByTime(100),
  };
  const routing = new Routing(
    caches,
    {},
    runner,
    { instances: { onStack: vi.fn() } },
    new Topics(),
    new AbortController().signal,
  );
  await routing.start();
  steps.length = 0;

  for (let edit = 0; edit < 10; edit++) {
    routing.onStack(`a/${edit}`, { metadata: { uid: '1' }, spec: {} }, undefined, false);
  }
  while (routing.pending > 0) await new Promise(setImmediate);
  expect(steps.slice(0, 5)).toEqual(['pause', 'edit', 'edit', 'edit', 'resume']);
  expect(runner.outdate).toHaveBeenCalledWith('a/9');
});
