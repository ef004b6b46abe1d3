import { conditionOf, type Live } from '../objects.ts';
import { behaviorsOf } from '../pod-behavior.ts';

/** What all the containers of a Pod are doing. */
interface State {
  phase: 'Pending' | 'Running' | 'Succeeded' | 'Failed';
  ready?: boolean;
  /** Why they are waiting, if they are. */
  waiting?: string;
}

export const hasEnded = (pod: Live): boolean => ['Succeeded', 'Failed'].includes(pod.status.phase);

/** The status that a kubelet would report next; undefined if the Pod has it already. */
export function nextStatus(pod: Live): object | undefined {
  if (hasEnded(pod)) return undefined;
  const { phase, ready = false, waiting } = stateOf(pod);
  const [reported] = pod.status.containerStatuses ?? [];
  if (pod.status.phase === phase && reported?.ready === ready && reported.state.waiting?.reason === waiting) {
    return undefined;
  }

  const now = new Date().toISOString();
  const startedAt = pod.status.startTime ?? now;
  const condition = (type: string, holds: boolean): object => {
    const [before, status] = [conditionOf(pod, type), holds ? 'True' : 'False'];
    return before?.status === status ? before : { type, status, lastTransitionTime: now };
  };
  const own = [condition('Initialized', true), condition('ContainersReady', ready), condition('Ready', ready)];
  const terminated = { exitCode: phase === 'Failed' ? 1 : 0, startedAt, finishedAt: now };
  const state = waiting
    ? { waiting: { reason: waiting } }
    : phase === 'Running'
      ? { running: { startedAt } }
      : { terminated };
  const container = { imageID: '', restartCount: 0, ready, state };
  return {
    phase,
    startTime: startedAt,
    conditions: [condition('PodScheduled', true), ...own],
    containerStatuses: pod.spec.containers.map(({ name, image }: Live) => ({ name, image, ...container })),
  };
}

function stateOf(pod: Live): State {
  const behaviors = behaviorsOf(pod);
  const { restartPolicy } = pod.spec;
  if (pod.metadata.deletionTimestamp !== undefined) {
    if (behaviors.has('stops-slowly')) return { phase: 'Running' };
    // A Job's Pod that is cut short has not done its work.
    return { phase: restartPolicy === 'Always' ? 'Succeeded' : 'Failed' };
  }
  if (behaviors.has('never-starts')) return { phase: 'Pending', waiting: 'ImagePullBackOff' };
  if (behaviors.has('fails')) {
    return restartPolicy === 'Never' ? { phase: 'Failed' } : { phase: 'Running', waiting: 'CrashLoopBackOff' };
  }
  if (behaviors.has('never-ready')) return { phase: 'Running' };
  const running = restartPolicy === 'Always' || behaviors.has('keeps-running');
  return running ? { phase: 'Running', ready: true } : { phase: 'Succeeded' };
}
