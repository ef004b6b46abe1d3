import type { StackView } from '../topology/view.ts';

/** An Output's plain values. Of its secret values, only the keys: the server reads no Secret. */
export interface OutputView {
  key: string;
  ready: boolean;
  /** The first of them, as JSON text that may be cut short. */
  values: [key: string, text: string][];
  valueCount: number;
  secretKeys: string[];
  exportedTo: string[];
}

export interface Changes<T> {
  changed: T[];
  removed: string[];
}

export interface Health {
  /** Why the cluster cannot be followed. What is shown is then the last that was known. */
  lost?: string | undefined;
  /** Why the controller seems not to be running. */
  controller?: string | undefined;
}

/** One server-sent event. The first on each connection holds everything. */
export interface Update {
  whole: boolean;
  server: string;
  /** Set when only this namespace is watched. */
  namespace?: string | undefined;
  health: Health;
  stacks: Changes<StackView>;
  outputs: Changes<OutputView>;
}
