import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { loadEndpoint } from './load.ts';

const folder = mkdtempSync(join(tmpdir(), 'stackwire-credentials-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => void vi.unstubAllEnvs());

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const kubeconfig = (name, port, user) =>
  file(
    name,
    JSON.stringify({
      'current-context': 'local',
      contexts: [{ name: 'local', context: { cluster: 'local', user: 'me', namespace: name } }],
      clusters: [{ name: 'local', cluster: { server: `https://127.0.0.1:${port}` } }],
      users: [{ name: 'me', user }],
    }),
  );

test('of the files in KUBECONFIG the first to set a name wins, and missing or empty ones are passed over', async () => {
  const files = [
    join(folder, 'missing'),
    file('empty', ''),
    kubeconfig('one', 1, { token: 'a' }),
    kubeconfig('two', 2, {}),
  ];
  vi.stubEnv('KUBECONFIG', files.join(delimiter));
  const endpoint = await loadEndpoint({});
  expect(endpoint).toMatchObject({ server: 'https://127.0.0.1:1', namespace: 'one' });
  expect((await endpoint.credentials()).headers).toEqual(['authorization', 'Bearer a']);
});

test('a token file is read again each time', async () => {
  const endpoint = await loadEndpoint({ kubeconfig: kubeconfig('rotating', 1, { tokenFile: 'token' }) });
  for (const token of ['old', 'new']) {
    file('token', `${token}\n`);
    expect((await endpoint.credentials()).headers).toEqual(['authorization', `Bearer ${token}`]);
  }
});

test('a missing file, an unknown context and broken YAML each get one line, which never quotes the file', async () => {
  await expect(loadEndpoint({ kubeconfig: join(folder, 'missing') })).rejects.toThrow('no kubeconfig at');
  await expect(loadEndpoint({ kubeconfig: kubeconfig('c', 1, {}), context: 'far' })).rejects.toThrow(
    'no context "far"',
  );
  const error = await loadEndpoint({ kubeconfig: file('broken', 'users: [{token: hunter2\n') }).catch(
    (thrown) => thrown,
  );
  expect(error.message).toMatch(/^cannot read the kubeconfig [^\n]*$/);
  expect(error.message).not.toContain('hunter2');
});

test('a rotated token is taken up, but not one that is meant for another server', async () => {
  const endpoint = await loadEndpoint({ kubeconfig: kubeconfig('edited', 1, { token: 'old' }) });
  kubeconfig('edited', 1, { token: 'new' });
  expect((await endpoint.credentials()).headers).toEqual(['authorization', 'Bearer new']);
  kubeconfig('edited', 2, { token: 'foreign' });
  expect((await endpoint.credentials()).headers).toEqual(['authorization', 'Bearer new']);
});

test("a Pod's credentials serve when no context is chosen, and never fill a gap in one", async () => {
  file('token', 'pod');
  file('ca.crt', 'ca');
  vi.stubEnv('STACKWIRE_SERVICE_ACCOUNT_DIR', folder);
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1');
  vi.stubEnv('POD_NAMESPACE', 'own');
  vi.stubEnv('KUBECONFIG', file('empty', ''));
  const pod = await loadEndpoint({});
  expect([pod.namespace, (await pod.credentials()).headers]).toEqual(['own', ['authorization', 'Bearer pod']]);
  const anonymous = await loadEndpoint({ kubeconfig: kubeconfig('anonymous', 1, {}) });
  expect((await anonymous.credentials()).headers).toEqual([]);
  await expect(loadEndpoint({ context: 'far' })).rejects.toThrow('no context "far"');
});
