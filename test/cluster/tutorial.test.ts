import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { Tenant } from '../../tools/cluster/tenant.ts';
import { follow } from '../docs/follow.ts';
import { codeBlocksOf, readPage } from '../docs/markdown.ts';
import { bindRole, signInWithRole } from '../support/editor.ts';
import { eventually, expect, podsOf, test, workloadTest } from '../support/harness.ts';
import { appliesDeployment } from '../support/members.ts';

const blocksOf = (page) => codeBlocksOf(readPage(page));

/** A namespace in which a user and the Stacks' account both have `edit`. */
async function teamOf(scene, name) {
  const team = await Tenant.create(scene.cluster.admin, name, []);
  const [env] = await Promise.all([signInWithRole(scene, team), bindRole(scene, team, 'edit', 'stackwire')]);
  return { team, env };
}

test('the tutorial does what it says, typed as written', async ({ scene }) => {
  await follow(
    scene,
    blocksOf('docs/tutorial.md').filter(({ text }) => !text.includes('./dev ')),
  );
});

test('the guide for app teams does what it says, with edit in one namespace', async ({ scene }) => {
  const { team, env } = await teamOf(scene, 'invoices');
  const messaging = await Tenant.create(scene.cluster.admin, 'messaging', []);
  const output = (name, spec) => ({ apiVersion: 'stackwire.dev/v1alpha1', kind: 'Output', metadata: { name }, spec });
  await team.put(output('site', { values: { region: 'eu-1' } }));
  await messaging.put(output('broker', { values: { host: 'mq', port: 5672 }, exportTo: { namespaces: ['invoices'] } }));

  await follow(scene, blocksOf('docs/app-teams.md'), { envFor: () => env });
  await team.expect('ConfigMap/worker', { data: { QUEUE_URL: 'amqp://mq:5672/eu-1' } });
});

const TERRAFORM = `#!/bin/sh
if [ "$1" = apply ]; then echo 10.0.0.6 > host; exit; fi
host=$(cat host 2>/dev/null || echo 10.0.0.5)
cat <<END
{
  "host": {"sensitive": false, "type": "string", "value": "$host"},
  "password": {"sensitive": true, "type": "string", "value": "password of $host"},
  "port": {"sensitive": false, "type": "number", "value": 5432}
}
END
`;

workloadTest("two commands take Terraform's outputs to a Pod, with edit in one namespace each", async ({ scene }) => {
  const [databases, { team: orders, env }] = await Promise.all([teamOf(scene, 'databases'), teamOf(scene, 'orders')]);
  const programs = temporaryFolder();
  writeFileSync(join(programs, 'terraform'), TERRAFORM, { mode: 0o755 });
  await orders.put(appliesDeployment('api').apply);

  const checksums = new Set();
  const newPod = () =>
    eventually(async () => {
      const { template } = (await orders.get('Deployment/api')).spec;
      const checksum = template.metadata.annotations['checksum.stackwire.dev/db'];
      const pods = await podsOf(orders, 'app=api');
      expect(checksums).not.toContain(checksum);
      expect(pods.map(({ metadata }) => metadata.annotations?.['checksum.stackwire.dev/db'])).toEqual([checksum]);
      checksums.add(checksum);
    });
  await follow(scene, blocksOf('docs/terraform.md'), {
    programs,
    envFor: (command) => (command.includes('-n databases') ? databases.env : env),
    after: async ({ text }) => (/stackwire bind|terraform apply/.test(text) ? newPod() : undefined),
  });
  expect(checksums.size).toBe(2);
  expect(atob((await orders.get('Secret/db')).data.DB_PASSWORD)).toBe('password of 10.0.0.6');
  expect((await orders.get('Deployment/api')).metadata.generation).toBe(3);
});
