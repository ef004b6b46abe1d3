import assert from 'node:assert/strict';
import { eventually } from './eventually.ts';
import type { Live, Objects } from './objects.ts';

/**
 * What a Pod can be made to do. Without any, it becomes ready at once, and stops at once when it is deleted.
 * One that need not restart, as a Job's, succeeds at once.
 */
const BEHAVIORS = ['never-starts', 'never-ready', 'fails', 'keeps-running', 'stops-slowly'] as const;

export type Behavior = (typeof BEHAVIORS)[number];

const ANNOTATION = 'kubelet.example.com/behavior';

/** Those that the Pod's annotation names, or without it, those that its images name: `app:never-ready`. */
export function behaviorsOf(pod: Live): Set<Behavior> {
  const images = pod.spec.containers.map(({ image }: Live) => image).join(' ');
  const text: string = pod.metadata.annotations?.[ANNOTATION] ?? images;
  return new Set(BEHAVIORS.filter((behavior) => text.includes(behavior)));
}

/** Replaces the behaviors of the Pods that match the selector, once there is one. With none, they go on as usual. */
export async function steerPods(objects: Objects, labelSelector: string, ...behaviors: Behavior[]): Promise<void> {
  const metadata = { annotations: { [ANNOTATION]: behaviors.join(' ') } };
  for (const pod of await podsOf(objects, labelSelector)) await objects.patch(`Pod/${pod.metadata.name}`, { metadata });
}

/** Waits until at least one Pod matches the selector, and returns all that do. */
export function podsOf(objects: Objects, labelSelector: string): Promise<Live[]> {
  return eventually(async () => {
    const pods = await objects.list('Pod', labelSelector);
    assert(pods.length > 0, `no Pod matches ${labelSelector}`);
    return pods;
  });
}
