// Records what the working tree stores and offers, as the release in package.json: see test/release/README.md.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { interfaceOf } from '../../test/release/interface.ts';
import { documentsIn, fileOf, liveOf, membersOf, restore, tearDown } from '../../test/release/records.ts';
import { IsolatedScene } from '../../test/support/isolated-scene.ts';
import { Cluster } from '../cluster/cluster.ts';
import { eventually } from '../cluster/eventually.ts';
import { conditionOf, type Live } from '../cluster/objects.ts';
import { buildProgram } from '../cluster/program.ts';
import { temporaryFolder } from '../cluster/temporary-folder.ts';
import { compactYaml } from './compact-yaml.ts';
import { reportReady } from './report-ready.ts';

import manifest from '../../package.json' with { type: 'json' };

const release = manifest.version;
const save = (name: string, text: string): void => writeFileSync(fileOf(release, name), text);
const [existing, stacks] = [documentsIn(release, 'existing.yaml'), documentsIn(release, 'stacks.yaml')];

const [cluster, program] = await Promise.all([Cluster.start(), buildProgram(temporaryFolder())]);
await cluster.installChart();
const scene = new IsolatedScene(cluster, program);
const controller = await scene.startController();

await cluster.kubectl(['apply', '-f', fileOf(release, 'existing.yaml')]);
const rbac = await scene.cli(['rbac', '-f', fileOf(release, 'stacks.yaml')]);
assert.equal(rbac.code, 0, rbac.stderr);
save('rbac.yaml', rbac.stdout);
await cluster.objects.put(rbac.stdout);
await cluster.objects.put(stacks, 'flux');
await allReady();

const firstMembers = membersOf(await stored());
for (const { spec } of stacks) spec.resources &&= spec.resources.filter(({ name }: Live) => !name.startsWith('former'));
await cluster.objects.put(stacks, 'flux');

// What others do afterwards: an autoscaler, and the TTL controller.
await cluster.objects.in('shop').patch('Deployment/web', { spec: { replicas: 3 } });
await cluster.objects.in('data').expect('Job/seed', { spec: { ttlSecondsAfterFinished: 0 } });
await cluster.objects.in('data').delete('Job/seed');
await allReady();
await cluster.objects.in('data').expect('Output/facts', { status: { importerCount: 2 } });

const objects = await stored(firstMembers);
for (const { metadata } of objects) delete metadata.resourceVersion;
save('objects.yaml', objects.map(compactYaml).join('---\n'));
save('after-teardown.yaml', compactYaml(await tearDown(cluster, objects)));

await controller.kill();
await restore(cluster, release);
await controller.restart();
save('interface.txt', `${(await interfaceOf(scene, release)).join('\n')}\n`);
await scene.finish();
await cluster.stop();

/** In an order that can be restored: a CRD comes before its objects, as it does in an inventory's layers. */
async function stored(formerMembers: Live[] = []): Promise<Live[]> {
  const [live, outputs] = [await cluster.objects.list('Stack'), await cluster.objects.list('Output')];
  const members = [...membersOf(live), ...formerMembers].toSorted((a, b) => a.entry.layer - b.entry.layer);
  const secrets = outputs
    .filter(({ spec }) => spec.secretRef)
    .map(({ metadata, spec }) => ({ kind: 'Secret', metadata: { ...metadata, name: spec.secretRef.name } }));
  const objects = await liveOf(cluster, [...existing, ...stacks, ...members, ...outputs, ...secrets]);
  // `scene.settled` has a Stack of its own.
  return objects.filter(({ metadata }) => !metadata.namespace?.startsWith('probe-'));
}

async function allReady(): Promise<void> {
  await eventually(async () => {
    const objects = await stored();
    for (const object of objects) await reportReady(cluster.objects.in(object.metadata.namespace), object);
    await controller.idle();
    for (const stack of await cluster.objects.list('Stack')) {
      const ready = conditionOf(stack, 'Ready');
      assert(ready?.status === 'True', `Stack ${stack.metadata.name}: ${ready?.message}`);
    }
  }, 20);
  await scene.settled();
}
