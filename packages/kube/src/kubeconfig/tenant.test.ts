import { expect, onTestFinished, test, vi } from 'vitest';
import { endpointOfKubeconfig } from './tenant.ts';

const server = 'https://127.0.0.1:6443';

function kubeconfig({ cluster = {}, user = {}, ...top } = {}) {
  return JSON.stringify({
    'current-context': 'here',
    contexts: [{ name: 'here', context: { cluster: 'c', user: 'u' } }],
    clusters: [{ name: 'c', cluster: { server, ...cluster } }],
    users: [{ name: 'u', user: { token: 'hunter2\n', ...user } }],
    ...top,
  });
}

test('inline credentials are taken, and the certificate is checked', async () => {
  const endpoint: any = endpointOfKubeconfig(kubeconfig({ cluster: { 'certificate-authority-data': btoa('ca') } }));
  expect(endpoint.server).toBe(server);
  expect(await endpoint.credentials()).toMatchObject({
    headers: ['authorization', 'Bearer hunter2'],
    tls: { ca: Buffer.from('ca'), rejectUnauthorized: true },
  });
});

test.each([
  ['user', 'exec', { command: 'hunter2' }],
  ['user', 'auth-provider', { name: 'hunter2' }],
  ['user', 'tokenFile', 'hunter2'],
  ['user', 'client-certificate', 'hunter2'],
  ['user', 'client-key', 'hunter2'],
  ['user', 'as', 'hunter2'],
  ['cluster', 'certificate-authority', 'hunter2'],
  ['cluster', 'proxy-url', 'hunter2'],
])('a %s with %s is refused by the name of the field alone', (section, field, value) => {
  const refusal = endpointOfKubeconfig(kubeconfig({ [section]: { [field]: value } }));
  expect(refusal).toContain(`uses ${field},`);
  expect(refusal).not.toContain('hunter2');
});

test.each([
  [kubeconfig({ cluster: { server: 'http://127.0.0.1' } }), 'has a server that is not an https URL'],
  [kubeconfig({ cluster: { server: 'hunter2' } }), 'has a server that is not an https URL'],
  [
    kubeconfig({ 'current-context': 'elsewhere' } as object),
    'has no current-context that names a cluster with a server',
  ],
  ['', 'has no current-context that names a cluster with a server'],
  ['token: [hunter2', 'is not valid YAML'],
  [`[${'a,'.repeat(400_000)}]`, 'is too large'],
])('an unusable kubeconfig is refused without being quoted (%#)', (text, refusal) => {
  expect(endpointOfKubeconfig(text)).toBe(refusal);
});

test('an only context needs no current-context', () => {
  expect(endpointOfKubeconfig(kubeconfig({ 'current-context': '' } as object))).toMatchObject({ server });
});

test("a kubeconfig with no credentials gets none of the controller's, nor its proxy", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('HTTPS_PROXY', 'http://controller:hunter2@127.0.0.1:1');
  const endpoint: any = endpointOfKubeconfig(
    kubeconfig({ cluster: { server: 'https://far.example' }, user: { token: '' } }),
  );
  expect(endpoint.proxyUrl).toBeUndefined();
  expect(await endpoint.credentials()).toEqual({ headers: [], tls: { rejectUnauthorized: true } });
});
