import { keyOf, type Output, type Stack, type StackTemplate } from '@stackwire/api';
import { promoted, setUp, type PassResult } from '@stackwire/engine';
import { dryRunAsAccount } from '@stackwire/preview/dry-run';
import type { Services } from '../live/services.ts';

/** A dry run of the consumer with the newest revision of an Output or a template. Everything else is as it is now. */
export function tryRevision(
  { caches, cluster, cache }: Services,
  stack: Stack,
  object: Output | StackTemplate,
): Promise<PassResult> {
  const output = object.kind === 'Output' ? promoted(object) : undefined;
  const setup = object.kind === 'StackTemplate' ? setUp(stack, object) : caches.setUp(stack);
  const snapshot = { stack, setup, runsAsController: false, teardownGraceMs: 0, carryOver: {} };
  return dryRunAsAccount(snapshot, {
    ...cluster,
    cache: { ...cache, output: (key) => (output && key === keyOf(output) ? output : cache.output(key)) },
    secretOf: async (of) => caches.secretOf(of),
  });
}
