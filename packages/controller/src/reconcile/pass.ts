import type { Output, Stack } from '@stackwire/api';
import type { Setup } from '@stackwire/engine';
import type { Store } from '@stackwire/kube';
import type { Logger } from 'pino';
import type { LiveReader, LiveServices } from '../worlds/live.ts';
import type { Memory } from '../worlds/memory.ts';
import { NO_CAUSE, type Cause, type Causes } from './causes.ts';
import type { Ledger } from './ledger.ts';
import type { OutputSecrets } from './outputs/secrets.ts';
import { Throttle } from './throttle.ts';

/** What all passes share. */
export interface Services extends LiveServices {
  stacks: Store<Stack>;
  causes: Causes;
  secrets: OutputSecrets;
  log: Logger;
  /** How long after its deletionTimestamp a refused teardown lets go. */
  teardownGraceMs: number;
  /** The Outputs that a Stack has published. */
  publishedBy(stack: string): Output[];
  hasNamespace(namespace: string): boolean;
  isTerminating(namespace: string): boolean;
  /** Whether a Stack is queued or running. */
  isBusy(stack: string): boolean;
}

/** What one Stack keeps from pass to pass. Losing it costs requests, and nothing else. */
export interface StackState {
  memory: Memory;
  throttle: Throttle;
  /** Why it was last rung. */
  cause: Cause;
  /** Since when its teardown has met API errors in every pass. */
  failingSince: number | undefined;
  /** Claims that are in the stored inventory though their create was refused, if that pass could not store the news. */
  neverCreated: Set<string>;
  /** Outputs that a failed write may have made all the same. A new term lists them all afresh. */
  unsureOutputs: Set<string>;
}

export function newStackState(memory: Memory): StackState {
  return {
    memory,
    throttle: new Throttle(),
    cause: NO_CAUSE,
    failingSince: undefined,
    neverCreated: new Set(),
    unsureOutputs: new Set(),
  };
}

/** One pass over one Stack. */
export interface Pass {
  services: Services;
  /** As it was when the pass began. */
  stack: Stack;
  setup: Setup;
  state: StackState;
  cause: Cause;
  reader: LiveReader;
  ledger: Ledger;
  /** A member or an Output was changed. */
  wrote: boolean;
}
