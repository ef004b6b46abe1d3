import { refOf } from '../../test/release/records.ts';
import type { Live, Objects } from '../cluster/objects.ts';

/** Writes the status that the object's own controller would, since the local cluster has no nodes. */
export async function reportReady(objects: Objects, object: Live): Promise<void> {
  const status = readyStatusOf(object);
  if (status) await objects.setStatus(refOf(object), status);
}

function readyStatusOf({ kind, metadata, spec }: Live): object | undefined {
  const holds = (type: string): object => ({ type, status: 'True' });
  const counts = ['replicas', 'readyReplicas', 'updatedReplicas', 'availableReplicas'];
  const rolledOut = {
    observedGeneration: metadata.generation,
    ...Object.fromEntries(counts.map((count) => [count, spec?.replicas])),
  };
  const time = metadata.creationTimestamp;
  const statuses: Record<string, object> = {
    Deployment: {
      ...rolledOut,
      conditions: [holds('Available'), { ...holds('Progressing'), reason: 'NewReplicaSetAvailable' }],
    },
    StatefulSet: { ...rolledOut, currentReplicas: spec?.replicas, currentRevision: 'first', updateRevision: 'first' },
    Job: {
      startTime: time,
      completionTime: time,
      succeeded: 1,
      conditions: ['SuccessCriteriaMet', 'Complete'].map(holds),
    },
    PersistentVolumeClaim: { phase: 'Bound' },
    Widget: { phase: 'Up' },
  };
  return statuses[kind];
}
