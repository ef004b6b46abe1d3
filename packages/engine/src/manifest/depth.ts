import type { Json } from '@stackwire/expr/json';

/** The API server stores JSON nested 10,000 deep, which overflows the stack of a recursive walk. This one stops early. */
export function nestsDeeperThan(value: Json, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}
