import { setUp } from '@stackwire/engine';
import { nodeOf } from '@stackwire/engine/graph';
import { expect, test, vi } from 'vitest';
import { safeSetUp } from './safe-setup.ts';

test('a spec that breaks the compiler stalls its Stack, releases no import, and is not quoted', () => {
  const template = {
    metadata: { name: 'web' },
    get spec() {
      throw new RangeError('hunter2\n    at hunter2');
    },
  };
  const stack = {
    metadata: { namespace: 'shop', name: 'web' },
    spec: { templateRef: { name: 'web' } },
    status: { imports: [{ name: 'cache', output: 'data/cache' }] },
  };
  const log = { error: vi.fn() };
  const setup = safeSetUp(stack, log, () => setUp(stack, template));
  expect(setup.problem.reason).toBe('InvalidSpec');
  expect(nodeOf(stack, setup)).toMatchObject({ whole: false, imports: new Map([['data/cache', { required: true }]]) });
  expect(JSON.stringify(log.error.mock.calls)).toContain('RangeError');
  expect(JSON.stringify(log.error.mock.calls)).not.toContain('hunter2');
});
