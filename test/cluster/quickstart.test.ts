import { runQuickstart } from '../../tools/dev/quickstart.ts';
import { expect, isolatedTest } from '../support/harness.ts';

isolatedTest('the demo shows a new Redis host arrive in the other namespace', async ({ scene }) => {
  await scene.startController();
  const said: string[] = [];
  await runQuickstart(scene.cluster, (text) => said.push(text));
  expect(said.join('\n')).toMatch(/ImportUnavailable.*redis:\/\/10\.8\.217\.52:6379.*redis:\/\/10\.8\.217\.99:6379/s);
});
