export { clusterValue } from './evaluate/cluster.ts';
export { Context } from './evaluate/context.ts';
export { evaluate, problemOf, type Evaluation } from './evaluate/evaluate.ts';
export { explain } from './evaluate/explain.ts';
export { isOutputReady, secretValuesOf } from './evaluate/imports.ts';
export { isProblem, placeOf, Problem, rootCause, solved, type Part } from './evaluate/outcome.ts';
export type { OutputContent, OutputResult } from './evaluate/outputs.ts';
export { paced } from './evaluate/pace.ts';
export { claimOf } from './evaluate/run.ts';
export { accountOf, setUp, STACK_SCHEMA, type Setup } from './evaluate/setup.ts';
export type {
  ClusterFacts,
  Imported,
  ImportSource,
  Kind,
  ListQuery,
  Unseen,
  World,
  Write,
  Written,
} from './evaluate/world.ts';
export { withCurrentPolicy } from './lifecycle/deletion-policy.ts';
export {
  claimOfEntry,
  entryOf,
  formerPatches,
  isHolder,
  isHomeOf,
  isPatch,
  isRetained,
  patchManager,
} from './lifecycle/inventory.ts';
export { hasApplied, nestingLimit, nothingToPatch, outputConflict, ownershipConflict } from './lifecycle/ownership.ts';
export {
  droppedOutputs,
  lossOfImports,
  nameSome,
  outputsInUse,
  prunable,
  type PruneHold,
} from './lifecycle/pruning.ts';
export { inRemovalOrder, withImportersFirst } from './lifecycle/removal-order.ts';
