import { conditionOf, dig, holds, objectsAt, textAt, type KubeObject } from '@stackwire/api/kubernetes';
import { quote, type Rule, type Unready } from './conditions.ts';

function count(object: KubeObject, section: 'spec' | 'status', field: string, absent = 0): number {
  const value = dig(object, section, field);
  return typeof value === 'number' ? value : absent;
}

function shortOf(object: KubeObject, wanted: number, fields: string[]): Unready | undefined {
  const short = fields.find((field) => count(object, 'status', field) < wanted);
  if (short === undefined) return undefined;
  return { why: `is rolling out: ${short} is ${count(object, 'status', short)} of ${wanted}` };
}

function rollout(object: KubeObject, wanted: number, fields: string[]): Unready | undefined {
  if (dig(object, 'status', 'observedGeneration') === undefined && wanted === 0) return { why: 'has no status yet' };
  const surplus = count(object, 'status', 'replicas') > wanted;
  return shortOf(object, wanted, fields) ?? (surplus ? { why: 'is rolling out: old replicas remain' } : undefined);
}

const replicas = (object: KubeObject): number => count(object, 'spec', 'replicas', 1);

const deployment: Rule = (object) => {
  if (conditionOf(object, 'Progressing')?.['reason'] === 'ProgressDeadlineExceeded') {
    return { why: 'is past its progress deadline', failed: true };
  }
  const rolling = rollout(object, replicas(object), ['updatedReplicas', 'readyReplicas', 'availableReplicas']);
  const unavailable = conditionOf(object, 'Available')?.['status'] === 'False';
  return rolling ?? (unavailable ? { why: quote(object, 'Available') } : undefined);
};

const statefulSet: Rule = (object) => {
  const available = count(object, 'spec', 'minReadySeconds') > 0 ? ['availableReplicas'] : [];
  const rolling = rollout(object, replicas(object), ['readyReplicas', ...available]);
  if (rolling !== undefined || dig(object, 'spec', 'updateStrategy', 'type') === 'OnDelete') return rolling;
  const partition = Number(dig(object, 'spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0);
  const [current, update] = [textAt(object, 'status', 'currentRevision'), textAt(object, 'status', 'updateRevision')];
  // Below a partition Pods keep the old revision on purpose, so only the count can tell.
  if (partition > 0 || current === undefined || update === undefined) {
    return shortOf(object, replicas(object) - partition, ['updatedReplicas']);
  }
  return current === update ? undefined : { why: 'is rolling out a new revision' };
};

const daemonSet: Rule = (object) => {
  const onDelete = dig(object, 'spec', 'updateStrategy', 'type') === 'OnDelete';
  const fields = [...(onDelete ? [] : ['updatedNumberScheduled']), 'numberReady', 'numberAvailable'];
  return rollout(object, count(object, 'status', 'desiredNumberScheduled'), fields);
};

const job: Rule = (object) => {
  if (holds(object, 'Failed')) return { why: quote(object, 'Failed'), failed: true };
  return holds(object, 'Complete') ? undefined : { why: 'has not completed' };
};

const pod: Rule = (object) => {
  const phase = textAt(object, 'status', 'phase');
  if (phase === 'Failed') return { why: 'has failed', failed: true };
  if (phase === 'Succeeded' || holds(object, 'Ready')) return undefined;
  const crashing = objectsAt(object, 'status', 'containerStatuses').some(
    (container) => textAt(container, 'state', 'waiting', 'reason') === 'CrashLoopBackOff',
  );
  return crashing ? { why: 'has a container in CrashLoopBackOff', failed: true } : { why: 'is not Ready' };
};

const service: Rule = (object) => {
  if (dig(object, 'spec', 'type') !== 'LoadBalancer') return undefined;
  const addressed = objectsAt(object, 'status', 'loadBalancer', 'ingress').some(({ ip, hostname }) => ip || hostname);
  return addressed ? undefined : { why: 'has no load balancer address yet' };
};

const crd: Rule = (object) => {
  if (conditionOf(object, 'NamesAccepted')?.['status'] === 'False') {
    return { why: quote(object, 'NamesAccepted'), failed: true };
  }
  return holds(object, 'Established') ? undefined : { why: 'is not established' };
};

/** Kubernetes' own kinds, after kstatus. */
export const BUILT_IN = new Map<string, Rule>([
  ['Deployment.apps', deployment],
  ['StatefulSet.apps', statefulSet],
  ['DaemonSet.apps', daemonSet],
  ['ReplicaSet.apps', (object) => rollout(object, replicas(object), ['readyReplicas', 'availableReplicas'])],
  ['Job.batch', job],
  ['Pod', pod],
  ['Service', service],
  [
    'PersistentVolumeClaim',
    (object) => (dig(object, 'status', 'phase') === 'Bound' ? undefined : { why: 'is not bound' }),
  ],
  ['CustomResourceDefinition.apiextensions.k8s.io', crd],
]);
