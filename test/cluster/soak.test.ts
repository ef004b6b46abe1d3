import { expect, inject, test } from 'vitest';
import { FAULT_NAMES } from '../../tools/soak/faults.ts';
import { soak } from '../../tools/soak/soak.ts';

test('a short soak with every kind of fault has no violation', { timeout: 400_000 }, async () => {
  const story: string[] = [];
  const log = (line: string) => void story.push(line);
  const result = await soak({ seed: 1, faults: FAULT_NAMES.length, program: inject('program'), log });

  expect(result.violations, story.join('\n')).toEqual([]);
  expect(result.faults.toSorted()).toEqual(FAULT_NAMES.toSorted());
  expect(result.judged.deletions).toBeGreaterThan(0);
  expect(result.judged.outputs).toBeGreaterThan(0);
});
