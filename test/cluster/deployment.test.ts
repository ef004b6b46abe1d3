import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { SYSTEM_NAMESPACE } from '../../tools/cluster/cluster.ts';
import { Daemon } from '../../tools/cluster/daemon.ts';
import { eventually, expect, isolatedTest } from '../support/harness.ts';
import { freePort, LOOPBACK } from '../../tools/cluster/ports.ts';
import { inRepository } from '../../tools/cluster/repository.ts';

const RELAY = {
  resources: [{ name: 'source', read: { apiVersion: 'v1', kind: 'ConfigMap', name: 'source' } }],
  outputs: [{ name: 'relay', values: '${source.data}' }],
};

/** Does the last stage's COPY instructions into `root`, and returns its user and entry script. */
function unpackImage(built, root) {
  const stage = readFileSync(inRepository('Dockerfile'), 'utf8')
    .split(/^FROM /m)
    .at(-1);
  for (const [, words] of stage.matchAll(/^COPY --from=build (.*)$/gm)) {
    const sources = words.replaceAll('/src/', '').split(' ');
    const target = sources.pop();
    for (const source of sources) {
      const to = join(root, target, target.endsWith('/') ? basename(source) : '');
      cpSync(source === 'dist' ? join(built, source) : inRepository(source), to, { recursive: true });
    }
  }
  const [, script] = JSON.parse(/^ENTRYPOINT (.*)$/m.exec(stage)[1]);
  return { user: Number(/^USER (\d+)/m.exec(stage)[1]), script: join(root, script) };
}

/** Writes a token as the kubelet does. It is good for as long as the Secret `anchor` exists. */
async function mountToken(system, folder, anchor) {
  const boundObjectRef = { apiVersion: 'v1', kind: 'Secret', name: anchor };
  await system.put({ apiVersion: 'v1', kind: 'Secret', metadata: { name: anchor } });
  const path = `/api/v1/namespaces/${SYSTEM_NAMESPACE}/serviceaccounts/stackwire/token`;
  const { status } = await system.request({ verb: 'create', path, body: { spec: { boundObjectRef } } });
  writeFileSync(join(folder, 'next'), status.token);
  renameSync(join(folder, 'next'), join(folder, 'token'));
  return status.token;
}

isolatedTest(
  "the image's files run with the Deployment's arguments, not as root, on a Pod's token that rotates",
  async ({ scene, onTestFinished }) => {
    const { cluster } = scene;
    const system = scene.objects.in(SYSTEM_NAMESPACE);
    const root = mkdtempSync(join(tmpdir(), 'stackwire-image-'));
    const pod = new Daemon(cluster.folder, 'pod');
    onTestFinished(() => pod.kill().then(() => rmSync(root, { recursive: true })));
    chmodSync(root, 0o755);
    const { user, script } = unpackImage(join(scene.program, '../..'), root);
    expect(user).toBeGreaterThan(0);

    const mount = join(root, 'serviceaccount');
    mkdirSync(mount);
    writeFileSync(join(mount, 'ca.crt'), cluster.tls.cert);
    writeFileSync(join(mount, 'namespace'), SYSTEM_NAMESPACE);
    const firstToken = await mountToken(system, mount, 'first');

    const [container] = (await system.get('Deployment/stackwire')).spec.template.spec.containers;
    const metrics = `${LOOPBACK}:${await freePort()}`;
    const args = container.args.map((arg) =>
      arg
        .replace('$(POD_NAME)', 'stackwire-0')
        .replace(/^(--listen)=.*/, `$1=${metrics}`)
        .replace(/^(--webhook-listen)=.*/, `$1=${LOOPBACK}:${cluster.settings.ports.webhook}`),
    );
    // Root is given up after Node has started, since Node itself may be in a folder that only root can read.
    const dropRoot = `if (process.getuid() === 0) { process.setgroups([]); process.setgid(${user}); process.setuid(${user}); }`;
    pod.start(process.execPath, ['--import', `data:text/javascript,${dropRoot}`, script, ...args], {
      HOME: root,
      KUBECONFIG: undefined,
      KUBERNETES_SERVICE_HOST: LOOPBACK,
      KUBERNETES_SERVICE_PORT: String(cluster.settings.ports.apiServer),
      STACKWIRE_SERVICE_ACCOUNT_DIR: mount,
    });
    for (const { httpGet } of [container.startupProbe, container.livenessProbe, container.readinessProbe]) {
      await pod.until(async () => expect((await fetch(`http://${metrics}${httpGet.path}`)).status).toBe(200));
    }
    await system.expect('Lease/stackwire', { spec: { holderIdentity: 'stackwire-0' } });
    await system.expect('Secret/stackwire-webhook');

    await mountToken(system, mount, 'second');
    await system.delete('Secret/first');
    await eventually(() =>
      expect(cluster.kubectl(['auth', 'whoami', '--token', firstToken])).rejects.toThrow('Unauthorized'),
    );
    const team = await scene.tenant();
    await team.configMap('source', { v: '1' });
    await team.stack('relay', RELAY);
    await team.expect('Output/relay', { spec: { values: { v: '1' } } });
    await pod.kill();
  },
);

isolatedTest('a member of a kind that the controller may not watch follows at each resync', async ({ scene }) => {
  await scene.cluster.installChart(['--set-json=rbac.watch=[{"apiGroups":["apps"],"resources":["*"]}]']);
  const controller = scene.objects.as(`system:serviceaccount:${SYSTEM_NAMESPACE}:stackwire`);
  await eventually(() => expect(controller.list('ConfigMap')).rejects.toThrow('forbidden'));
  await scene.startController({ webhook: true, args: ['--resync-seconds=2'] });

  const team = await scene.tenant();
  await team.stack('relay', RELAY);
  for (const v of ['1', '2']) {
    await team.configMap('source', { v });
    await team.expect('Output/relay', { spec: { values: { v } } });
  }
  let attempt = 0;
  await eventually(() =>
    expect(team.stack(`broken-${attempt++}`, { resources: [{ name: 'a', value: '${b}' }] })).rejects.toThrow('denied'),
  );
});
