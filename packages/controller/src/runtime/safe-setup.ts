import { keyOf, type Stack } from '@stackwire/api';
import { Problem, setUp, type Setup } from '@stackwire/engine';
import type { Logger } from 'pino';
import { describeBug } from './bug.ts';

/** A spec that runs into a bug stalls its own Stack. Otherwise it would end every start. */
export function safeSetUp(stack: Stack, log: Logger, setUpStack: () => Setup): Setup {
  try {
    return setUpStack();
  } catch (error) {
    log.error({ stack: keyOf(stack), ...describeBug(error) }, 'a spec could not be compiled, on a bug');
    const problem = new Problem('InvalidSpec', "the spec could not be compiled: the controller's log says where");
    // As with a missing template, nothing is known of its members and Outputs, so nothing is dropped.
    const unknown = setUp({ ...stack, spec: { ...stack.spec, params: {}, templateRef: { name: '' } } }, undefined);
    return { ...unknown, problem, problems: [problem] };
  }
}
