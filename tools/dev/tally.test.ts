import { expect, test } from 'vitest';
import { summary, tallyOf } from './tally.ts';

const file = (status: string, ...tests: string[]) => ({
  status,
  assertionResults: tests.map((status) => ({ status })),
});

test.for([
  ['all pass', [file('passed', 'passed', 'passed')], true, '2 passed, 0 failed'],
  ['one is skipped', [file('passed', 'passed', 'skipped')], true, '1 passed, 0 failed, 1 skipped'],
  ['one fails', [file('failed', 'passed', 'failed')], false, '1 passed, 1 failed'],
  ['two files do not load', [file('failed'), file('failed')], false, '0 passed, 2 failed'],
  ['an error is thrown outside every test', [file('passed', 'passed')], false, '1 passed, 1 failed'],
] as const)('the last line of ./dev test is right when %s', ([, files, succeeded, line]) => {
  expect(summary(tallyOf({ testResults: [...files] }, succeeded))).toBe(line);
});
