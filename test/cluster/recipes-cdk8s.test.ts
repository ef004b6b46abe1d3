import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';
import { documentsOf } from '../../tools/cluster/objects.ts';
import { inRepository } from '../../tools/cluster/repository.ts';
import { outputOf } from '../../tools/cluster/run.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { manifestsOf } from '../recipes/catalog.ts';
import { expect, test } from '../support/harness.ts';

// The app installs its own packages, so that building Stackwire never fetches cdk8s.
test('cdk8s: the app compiles against the imported CRDs, and synthesizes Stacks that render', async ({ scene }) => {
  const cwd = temporaryFolder();
  for (const file of ['package.json', 'main.ts']) cpSync(inRepository('examples/cdk8s/app', file), join(cwd, file));
  const env = { PATH: `${dirname(inject('program'))}:${process.env.PATH}` };
  const npm = (...args) => outputOf('npm', args, { cwd, env });
  await npm('install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund');
  await npm('run', 'import');
  await npm('run', 'synth');

  const synthesized = join(cwd, 'dist/stacks.k8s.yaml');
  expect(documentsOf(readFileSync(synthesized, 'utf8'))).toEqual(manifestsOf('cdk8s', 'stacks'));
  const { code, stdout } = await scene.cli(['render', '-f', synthesized]);
  expect(code).toBe(0);
  expect(documentsOf(stdout).map(({ kind }) => kind)).toEqual(['Service', 'Output', 'ConfigMap']);
});
