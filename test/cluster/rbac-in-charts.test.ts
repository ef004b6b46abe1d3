import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { API_VERSION } from '@stackwire/api';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { expect, test } from '../support/harness.ts';
import { appliedConfigMap, fileOf, stackManifest } from '../support/manifests.ts';

test("two Helm releases share an account, each with rbac's output for its own Stack", async ({ scene }) => {
  const team = await scene.tenant('team', []);
  async function install(name, ...flags) {
    const input = fileOf(
      stackManifest(name, { serviceAccountName: 'shared', resources: [appliedConfigMap(name, {})] }),
    );
    const { stdout } = await scene.cli(['rbac', '-f', '-', '-n', team.name, ...flags], { input });
    const chart = temporaryFolder();
    mkdirSync(join(chart, 'templates'));
    writeFileSync(join(chart, 'Chart.yaml'), `{apiVersion: v2, name: ${name}, version: 1.0.0}`);
    writeFileSync(join(chart, 'templates/rbac.yaml'), stdout);
    writeFileSync(join(chart, 'templates/stack.yaml'), input);
    await scene.cluster.helm(['install', name, chart, '-n', team.name]);
  }
  await install('first');
  await expect(install('second')).rejects.toThrow('ServiceAccount "shared"');
  await install('second', '--skip-account');
  await Promise.all([team.ready('first'), team.ready('second')]);

  await scene.cluster.helm(['uninstall', 'first', '-n', team.name]);
  await team.gone('ConfigMap/first');
  await team.delete('ConfigMap/second');
  await team.expect('ConfigMap/second', { metadata: { name: 'second' } });
});

test('rbac on a template alone says to add a Stack', async ({ scene }) => {
  const input = fileOf({ apiVersion: API_VERSION, kind: 'StackTemplate', metadata: { name: 'web' }, spec: {} });
  expect(await scene.cli(['rbac', '-f', '-'], { input })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('a Stack that has spec.templateRef.name: web'),
  });
});
