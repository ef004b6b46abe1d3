export { AccountRights } from './account-rights.ts';
export { ClusterSource } from './cluster-source.ts';
export { dryRunAsAccount } from './preflight.ts';
