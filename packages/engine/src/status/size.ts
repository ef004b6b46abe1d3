import type { InventoryEntry, Stack } from '@stackwire/api';
import { LIMITS } from '@stackwire/expr';
import { stringifyJson } from '@stackwire/expr/json';
import { Problem } from '../evaluate/outcome.ts';

/** Kept free for the conditions, so that a full Stack can still say that it is full. */
const CONDITIONS_BYTES = 8192;

export const INVENTORY_FULL = new Problem(
  'LimitExceeded',
  `the inventory would take the Stack past ${LIMITS.stackBytes} bytes, since old objects stay in it until the new ones are written: rename fewer objects at a time, use shorter names, or split the Stack`,
);

export function bytesOfEntry(entry: InventoryEntry): number {
  return Buffer.byteLength(stringifyJson(entry)) + 1;
}

/** What further entries may take. The API server drops `managedFields` from an object that is too large with them. */
export function roomBeside(stack: Stack, inventory: InventoryEntry[]): number {
  const metadata = { ...stack.metadata, managedFields: undefined };
  const stored = { ...stack, metadata, status: { ...stack.status, conditions: undefined, inventory } };
  return LIMITS.stackBytes - CONDITIONS_BYTES - Buffer.byteLength(stringifyJson(stored));
}
