import type { TestProject } from 'vitest/node';
import { Cluster } from '../../tools/cluster/cluster.ts';
import { Controller } from '../../tools/cluster/controller.ts';
import { buildProgram } from '../../tools/cluster/program.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

declare module 'vitest' {
  export interface ProvidedContext {
    program: string;
    sharedCluster: string;
  }
}

/** Builds the program, and starts the cluster and the controller that the tests share. */
export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const [cluster, program] = await Promise.all([Cluster.start(), buildProgram(temporaryFolder())]);
  await cluster.installChart();
  await Controller.primary(cluster, program).launch();
  project.provide('program', program);
  project.provide('sharedCluster', cluster.folder);
  return () => cluster.stop();
}
