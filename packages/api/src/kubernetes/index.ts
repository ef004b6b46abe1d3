export { ApiError, failedPrecondition, hasCode, provesAbsent, type Status } from './api-error.ts';
export { builtinSchema } from './builtin-schema.ts';
export { kindsOfCrd, type CustomKind } from './crd.ts';
export {
  compareObjects,
  compareText,
  conditionOf,
  describeRef,
  dig,
  groupKindOf,
  groupOf,
  holds,
  identityOf,
  isCrd,
  isHolderKind,
  isJob,
  isNamespace,
  isPathSegment,
  isSecret,
  isStack,
  isTerminating,
  markOf,
  objectAt,
  objectsAt,
  refOf,
  textAt,
  type KubeObject,
  type ObjectRef,
} from './object.ts';
export {
  API_SERVICES,
  CRDS,
  EVENTS,
  groupVersionPath,
  isLater,
  LEASES,
  NAMESPACES,
  OUTPUTS,
  pathOf,
  RBAC_RESOURCES,
  SECRETS,
  SERVICE_ACCOUNTS,
  STACKS,
  TEMPLATES,
  type Resource,
} from './resource.ts';
export { childSchema, closedKeys, impossibleField, isAtomic, itemIdentity, mergeKeys, type Schema } from './schema.ts';
export { qualifiedPlural, ServedKinds, type DiscoveredGroup } from './served-kinds.ts';
