import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from '../support/beside-kubectl.ts';
import { expect } from '../support/harness.ts';

const token = { token: 'a' };
const bearer = (value) => ({ authorization: [`Bearer ${value}`] });

test("a user's credentials and impersonation are sent as kubectl sends them", async (beside) => {
  beside.write('token', 'from-file\n');
  const impersonating = {
    as: 'zoë',
    'as-uid': '7',
    'as-groups': ['x', 'y'],
    'as-user-extra': { 'a.io/(b)': ['1', '2'] },
  };
  const proxy = { 'proxy-url': `http://127.0.0.1:${await beside.gateway.listen('http')}` };
  for (const [user, identity, cluster = {}] of [
    [{ ...token, tokenFile: 'token' }, bearer('from-file')],
    [{ ...token, tokenFile: 'missing' }, bearer('a')],
    [{ username: 'me', password: 'pw' }, { authorization: [`Basic ${btoa('me:pw')}`] }],
    [{ 'client-certificate': 'person.crt', 'client-key': 'person.key' }, { certificate: 'person' }],
    [{ ...token, ...impersonating }, { 'impersonate-group': ['x', 'y'] }],
    [{ ...token, ...impersonating }, { 'impersonate-group': ['x', 'y'] }, proxy],
  ]) {
    beside.write('config', beside.config(cluster, user));
    expect((await beside.agree()).identity).toMatchObject(identity);
  }
  beside.write('config', beside.config({}, { tokenFile: 'missing' }));
  expect(await beside.refuse()).toContain('cannot read the tokenFile');
});

test('a server is trusted when kubectl trusts it', async (beside) => {
  const noAuthority = { 'certificate-authority': '' };
  for (const [cluster, env] of [
    [{ 'certificate-authority': 'intermediate.crt' }],
    [{ 'certificate-authority': 'server.crt' }],
    [{ 'tls-server-name': 'api.localhost' }],
    [{ 'tls-server-name': '127.0.0.2' }],
    [{ ...noAuthority, 'insecure-skip-tls-verify': true }],
    [noAuthority, { SSL_CERT_FILE: join(beside.folder, 'root.crt') }],
    [noAuthority, { SSL_CERT_DIR: beside.folder }],
  ]) {
    beside.write('config', beside.config(cluster, token));
    expect((await beside.agree(env)).stderr).toBe('');
  }
  await beside.agree({ SSL_CERT_DIR: join(beside.folder, 'missing') + delimiter + beside.folder });
  for (const [cluster, env] of [
    [noAuthority],
    [{ 'tls-server-name': 'other.localhost' }],
    [{ 'tls-server-name': '127.0.0.3' }],
    [{ 'certificate-authority': 'person.crt' }, { SSL_CERT_FILE: join(beside.folder, 'root.crt') }],
  ]) {
    beside.write('config', beside.config(cluster, token));
    expect(await beside.refuse(env)).toContain('certificate');
  }
});

test('a plain HTTP server is reached, and is sent no credentials', async (beside) => {
  const port = await beside.gateway.listen('http');
  for (const server of [`http://127.0.0.1:${port}`, `127.0.0.1:${port}`]) {
    beside.write('config', beside.config({ server, 'certificate-authority': '' }, { ...token, as: 'me' }));
    expect((await beside.agree()).identity).toEqual({ 'impersonate-user': ['me'] });
  }
});

test('the proxy is the one that kubectl uses', async (beside) => {
  const { gateway, port } = beside;
  const [plain, secure, socks] = [
    await gateway.listen('http'),
    await gateway.listen('https'),
    await gateway.listenAsSocks(),
  ];
  const target = `api.localhost:${port}`;
  const server = `https://${target}`;
  for (const [cluster, env, proxied] of [
    [{ server }, { HTTPS_PROXY: `http://me:p%40ss@127.0.0.1:${plain}` }, `${target} Basic ${btoa('me:p@ss')}`],
    [{ server }, { https_proxy: `127.0.0.1:${plain}`, NO_PROXY: '.api.localhost' }, target],
    [{ server, 'proxy-url': `https://127.0.0.1:${secure}` }, { NO_PROXY: '*' }, target],
    [{ server, 'proxy-url': `socks5://127.0.0.1:${socks}` }, {}, target],
    [{}, { HTTPS_PROXY: `http://127.0.0.1:${plain}` }, undefined],
  ]) {
    beside.write('config', beside.config(cluster, token));
    expect(await beside.agree(env)).toMatchObject({ proxied, stderr: expect.stringMatching(/^$|SOCKS5/) });
  }
});

test('files are merged, each with paths of its own, and what is broken but unused does no harm', async (beside) => {
  const { clusters, ...rest } = beside.config({}, { tokenFile: 'token' });
  rest.contexts.push({ name: 'no-cluster', context: {} }, { name: 'empty' });
  rest.users.push({ name: 'lost', user: { 'client-certificate': 'missing' } });
  clusters.push({ name: 'no-server', cluster: { 'certificate-authority': 'missing' } });
  beside.write('first/token', 'first');
  const files = [
    join(beside.folder, 'missing'),
    beside.write('first/config', Buffer.from(`\uFEFF${JSON.stringify(rest)}`, 'utf16le')),
    beside.write('second', { clusters, users: [{ name: 'u', user: token }], 'current-context': 'empty' }),
  ];
  expect((await beside.agree({ KUBECONFIG: files.join(delimiter) })).identity).toEqual(bearer('first'));
});

test('an expired OIDC token is refreshed, and kubectl goes on with what was stored', async (beside) => {
  const jwt = (exp) => `e30.${Buffer.from(JSON.stringify({ exp })).toString('base64url')}.x`;
  const fresh = jwt(2 ** 32);
  const used = [];
  const provider = createServer((request, response) => void answer(request, response));
  const answer = async (request, response) => {
    response.setHeader('content-type', 'application/json');
    if (request.method === 'GET') return response.end(JSON.stringify({ token_endpoint: `${issuer}/token` }));
    used.push(new URLSearchParams(await text(request)).get('refresh_token'));
    response.end(JSON.stringify({ access_token: 'x', id_token: fresh, refresh_token: 'second' }));
  };
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${provider.address().port}`;
  const config = { 'idp-issuer-url': issuer, 'client-id': 'cli', 'id-token': jwt(1), 'refresh-token': 'first' };
  const file = beside.write('config', beside.config({}, { 'auth-provider': { name: 'oidc', config } }));

  expect((await beside.attempt(beside.commands.stackwire)).identity).toEqual(bearer(fresh));
  expect((await beside.agree()).identity).toEqual(bearer(fresh));
  expect(used).toEqual(['first']);
  expect(readFileSync(file, 'utf8')).toContain('refresh-token: second');
  provider.close();
});
