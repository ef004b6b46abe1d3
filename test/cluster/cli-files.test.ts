import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { API_VERSION } from '@stackwire/api';
import { readManifests } from '@stackwire/cli/files/manifests';
import { parseJson, stringifyJson } from '@stackwire/expr/json';
import { Kinds } from '@stackwire/kube';
import { BUILTIN_KINDS, BUILTIN_VERSION, schemaOfBuiltin } from '@stackwire/preview';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { tablesOf } from '../../tools/generate/builtin-kinds/tables.ts';
import { expect, test } from '../support/harness.ts';
import { appliedConfigMap, fileOf, stackManifest } from '../support/manifests.ts';

const output = (name, values) => `apiVersion: stackwire.dev/v1alpha1
kind: Output
metadata: {name: ${name}}
spec:
  values:
${values.replaceAll(/^/gm, '    ')}
`;
const asJson = (name) =>
  stringifyJson(
    {
      apiVersion: 'stackwire.dev/v1alpha1',
      kind: 'Output',
      metadata: { name },
      spec: { values: { big: 2n ** 62n + 1n, text: 'é😀' } },
    },
    2,
  );
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const PLAIN = 'text: |\n  é\n  😀\nfolded: a\n  b';

const FILES = {
  'bom.yaml': `\ufeff${output('bom', PLAIN)}`,
  'crlf.yml': `${output('crlf', PLAIN)}--- # next\n${output('crlf-2', PLAIN)}`.replaceAll('\n', '\r\n'),
  'powershell.yaml': utf16(output('utf16', PLAIN).replaceAll('\n', '\r\n')),
  'big-endian.yaml': utf16(output('utf16-be', PLAIN)).swap16(),
  'powershell.json': utf16(asJson('utf16-json')),
  'empty.yaml': '',
  'comments.yaml': '# nothing\n---\n---\n# here\n',
  'gaps.yaml': `---\n# one\n---\n\n${output('gaps', 'a: 1')}...\n---\n`,
  'list.yaml': `apiVersion: v1\nkind: List\nitems:\n  -\n${output('listed', 'a: 1').replaceAll(/^(?=.)/gm, '    ')}`,
  'stream.json': `${asJson('first')}\n${asJson('second').replaceAll('  ', '\t')}`,
  'anchors.yaml': output('anchors', 'base: &base {a: 1, b: [x]}\ncopy: *base\nmerged: {<<: *base, a: 2}'),
  'scalars.yaml': output(
    'scalars',
    'mode: 0644\nnew: 0o17\nhex: 0x1F\nflag: yes\noff: Off\ndate: 2024-01-02\ntime: 2024-01-02T03:04:05Z\nbig: 9007199254740993\nversion: 1.10\nclock: 12:30\nunder: 1_000\nquoted: "0644"',
  ),
  'notes.txt': 'not: [a manifest',
};

test('files as people save them read as kubectl reads them', async ({ scene }) => {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);
  const stdout = await scene.cluster.kubectl(['create', '--dry-run=client', '-o', 'json', '-f', folder]);
  const essence = ({ metadata, spec }) => [metadata.name, spec];
  const theirs = stdout
    .split(/^(?=\{)/m)
    .map(parseJson)
    .map(essence);

  writeFileSync(join(folder, 'kustomization.yaml'), 'resources: [bom.yaml]\n');
  writeFileSync(join(folder, 'values.yaml'), 'replicas: 2\n');
  const ours = await readManifests({ filename: [folder] });
  expect(ours.map(({ object }) => essence(object))).toEqual(theirs);
  expect(theirs).toHaveLength(12);
});

test('what kubectl get prints, with status and managedFields, checks, renders and plans as no change', async ({
  scene,
}) => {
  const team = await scene.tenant();
  await team.stack('db', { outputs: [{ name: 'db', values: { v: 1 } }] });
  await team.stack('web', { imports: [{ name: 'db' }], resources: [appliedConfigMap('env', { v: '${db.v}' })] });
  await team.ready('web');
  for (const format of ['yaml', 'json']) {
    const get = ['get', 'stacks,outputs,configmaps', '-n', team.name, '--show-managed-fields', '-o', format];
    const input = await scene.cluster.kubectl(get);
    const [check, render, plan] = await Promise.all(
      ['check', 'render', 'plan'].map((command) => scene.cli([command, '-f', '-'], { input })),
    );
    expect(check).toEqual({ code: 0, stdout: 'No faults in 2 Stacks and 0 templates.\n', stderr: '' });
    expect(render).toMatchObject({ code: 0, stdout: expect.stringContaining('v: "1"') });
    expect(plan).toMatchObject({ code: 0, stdout: expect.stringContaining('Plan: no changes.') });
  }
});

test("the built-in kinds and their schemas are the API server's own", async ({ scene }) => {
  const { discovery, schemas } = new Kinds(scene.cluster.admin.client);
  const served = await discovery.servedKinds();
  const own = served
    .resources()
    .filter(({ apiVersion }) => BUILTIN_KINDS.some((kind) => kind.apiVersion === apiVersion));
  const isBundled = ({ apiVersion, kind }) =>
    BUILTIN_KINDS.some((other) => other.apiVersion === apiVersion && other.kind === kind);
  expect(BUILTIN_KINDS).toEqual(expect.arrayContaining(own.filter(isBundled)));
  expect(own.filter(isBundled).length).toBeGreaterThan(50);
  // Another version of Kubernetes has other kinds and fields.
  if (served.version !== BUILTIN_VERSION) return;
  const kubernetes = own.filter(({ apiVersion }) => apiVersion !== API_VERSION);
  expect(await tablesOf(kubernetes, async (kind) => ({ schema: await schemaOfBuiltin(kind) }))).toEqual(
    await tablesOf(kubernetes, (kind) => schemas.of(kind)),
  );
});

test("check --live holds the items of lists against the cluster's schemas", async ({ scene }) => {
  const resources = [
    { name: 'pods', list: { apiVersion: 'v1', kind: 'Pod' } },
    { name: 'images', value: '${pods.map(pod, pod.spec.containers[0].fromTheFuture)}' },
  ];
  expect(
    await scene.cli(['check', '--live', '-f', '-'], { input: fileOf(stackManifest('app', { resources })) }),
  ).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('the schema of Pod has no field spec.containers[].fromTheFuture'),
  });
});

test('a cluster that cannot be used gets one line that names the cause, and exit 2', async ({ scene }) => {
  const hangsUp = createServer((socket) => socket.destroy());
  await new Promise((resolve) => hangsUp.listen(0, '127.0.0.1', resolve));
  const proxy = await scene.startProxy();
  proxy.intercept(({ path }) => (path.startsWith('/apis/stackwire.dev') ? 404 : undefined));
  const token = await scene.cluster.tokenOf((await scene.tenant()).name, 'stackwire');
  const cases = {
    'no kubeconfig at': undefined,
    'cannot read the kubeconfig': 'clusters: [',
    'cannot reach the cluster': scene.cluster.kubeconfigText(token, `https://127.0.0.1:${hangsUp.address().port}`),
    'refused your credentials': scene.cluster.kubeconfigText('wrong'),
    'CRDs are not installed': scene.cluster.kubeconfigText(token, proxy.url),
  };
  for (const [cause, text] of Object.entries(cases)) {
    const file = join(temporaryFolder(), 'config');
    if (text) writeFileSync(file, text);
    const result = await scene.cli(['--kubeconfig', file, 'plan', '-f', '-'], { input: '' });
    expect(result).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^error: .*${cause}.*\n$`)),
    });
  }
  hangsUp.close();
});
