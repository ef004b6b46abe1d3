export type { Grant } from './grant.ts';
export { isInUse, keyUsageOf, type KeyUsage } from './keys.ts';
export { Needs, type Surroundings } from './needs.ts';
export { OPEN, targetsOf, type StaticTarget, type Text } from './targets.ts';
