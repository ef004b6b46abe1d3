/** Why a Stack is not Ready when time may fix it. `Reconciling` is true with these. */
export const WAITING_REASONS = [
  'ImportUnavailable',
  'ImportNotReady',
  'WaitingForTemplate',
  'WaitingForKind',
  'WaitingForObject',
  'WaitingForField',
  'WaitingForReady',
  'Forbidden',
  'ApiError',
  'OutputInUse',
  'Deleting',
] as const;

/** Why a Stack is not Ready when a person must act. `Stalled` is true with these. */
export const STALLED_REASONS = [
  'InvalidSpec',
  'InvalidParams',
  'ImportCycle',
  'UnknownField',
  'EvaluationFailed',
  'SensitiveValue',
  'LimitExceeded',
  'CheckFailed',
  'OverlayDenied',
  'Conflict',
  'Rejected',
  'MemberFailed',
  'InvalidOutput',
  'KeyInUse',
] as const;

export type Reason = (typeof WAITING_REASONS)[number] | (typeof STALLED_REASONS)[number];

export const STATES = ['Ready', 'Waiting', 'Failed', 'Excluded'] as const;
export type State = (typeof STATES)[number];

export const PART_NOUNS = ['import', 'resource', 'check', 'output'] as const;
export type PartNoun = (typeof PART_NOUNS)[number];

export const DELETION_POLICIES = ['Delete', 'Retain'] as const;
export type DeletionPolicy = (typeof DELETION_POLICIES)[number];

export const ROLLOUT_PHASES = ['Complete', 'Progressing', 'AwaitingApproval', 'Halted', 'RolledBack'] as const;
