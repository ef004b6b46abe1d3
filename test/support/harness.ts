import assert from 'node:assert/strict';
import { inject, test as base } from 'vitest';
import { Cluster } from '../../tools/cluster/cluster.ts';
import { Controller } from '../../tools/cluster/controller.ts';
import { IsolatedScene } from './isolated-scene.ts';
import { Scene } from './scene.ts';

export { expect } from 'vitest';
export { eventually } from '../../tools/cluster/eventually.ts';
export { conditionOf } from '../../tools/cluster/objects.ts';
export { podsOf, steerPods } from '../../tools/cluster/pod-behavior.ts';

/** Runs beside other tests, on the shared cluster and controller, neither of which it may disturb. */
export const test = sharing('sharedCluster');

/** The same, on a second shared cluster, where Kubernetes' workload controllers and a stand-in for the kubelet run. */
export const workloadTest = sharing('workloadCluster');

// oxlint-disable-next-line typescript/explicit-function-return-type -- vitest does not export this type
function sharing(provided: 'sharedCluster' | 'workloadCluster') {
  return base.extend<{ shared: Cluster; scene: Scene }>({
    shared: [
      // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
      async ({}, use): Promise<void> => {
        const cluster = new Cluster(inject(provided) ?? assert.fail('no selected test file names workloadTest'));
        await use(cluster);
        await cluster.admin.client.close();
      },
      { scope: 'file' },
    ],
    scene: async ({ shared }, use) => {
      const controller = Controller.primary(shared, inject('program'));
      await controller.active();
      const scene = new Scene(shared, inject('program'), [controller]);
      await use(scene);
      await scene.finish();
    },
  }).concurrent;
}

/** The isolated tests of a file take turns on a cluster of their own, which has the chart and no controller. */
export const isolatedTest = base.extend<{ cluster: Cluster; scene: IsolatedScene }>({
  cluster: [
    // oxlint-disable-next-line no-empty-pattern -- as above
    async ({}, use): Promise<void> => {
      const cluster = await Cluster.start();
      await cluster.installChart();
      await use(cluster);
      await cluster.stop();
    },
    { scope: 'file' },
  ],
  scene: async ({ cluster }, use) => {
    const scene = new IsolatedScene(cluster, inject('program'));
    await use(scene);
    await scene.finish();
  },
});
