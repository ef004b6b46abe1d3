export { describeBug } from './runtime/bug.ts';
export { runController } from './runtime/controller.ts';
export { keepHeapSmall } from './runtime/heap.ts';
export { createLog } from './runtime/log.ts';
export type { Address } from './runtime/probes.ts';
