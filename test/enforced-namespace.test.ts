import { expect, test } from 'vitest';
import { inRepository } from '../tools/cluster/repository.ts';
import { outputOf } from '../tools/cluster/run.ts';
import { systemProgram } from '../tools/cluster/system-programs.ts';

const promtool = systemProgram('promtool');

test.skipIf(!promtool)('where Prometheus enforces the namespace label, alerts tell namesakes apart', async () => {
  const cases = inRepository('test/enforced-namespace.promtool.yaml');
  expect(await outputOf(promtool, ['test', 'rules', cases])).toContain('SUCCESS');
});
