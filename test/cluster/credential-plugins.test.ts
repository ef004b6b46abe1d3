import { existsSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from '../support/beside-kubectl.ts';
import { expect } from '../support/harness.ts';

const apiVersion = 'client.authentication.k8s.io/v1';

/** Sets up a made-up plugin that runs `script` and prints its `status`. Gives a function that takes the calls so far. */
function usePlugin(beside, script, { exec = {}, cluster = {}, user = {} } = {}) {
  const log = join(beside.folder, 'calls');
  beside.write(
    'bin/made-up-login',
    `#!${process.execPath}
    const fs = require('node:fs');
    const first = !fs.existsSync(${JSON.stringify(log)});
    const info = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
    const call = { info, args: process.argv.slice(2), realm: process.env.REALM, terminal: require('node:tty').isatty(0) };
    fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(call) + '\\n');
    let status = { token: 'hunter2' };
    ${script};
    console.log(JSON.stringify({ kind: 'ExecCredential', apiVersion: info.apiVersion, status }));`,
  );
  const plugin = { apiVersion, command: './bin/made-up-login', interactiveMode: 'IfAvailable', ...exec };
  beside.write('config', beside.config(cluster, { exec: plugin, ...user }));
  return () => {
    const lines = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
    rmSync(log, { force: true });
    return lines.map((line) => JSON.parse(line));
  };
}

test('a plugin is run once, is told what kubectl tells it, and is heard on standard error', async (beside) => {
  const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'a' } }];
  const env = [{ name: 'REALM', value: 'r' }];
  for (const options of [
    {
      exec: { args: ['a b', ''], env, provideClusterInfo: true },
      cluster: { extensions, 'tls-server-name': 'api.localhost' },
    },
    { exec: { provideClusterInfo: true }, cluster: { 'disable-compression': true } },
    { exec: { apiVersion: `${apiVersion}beta1`, interactiveMode: undefined } },
    { exec: { command: 'made-up-login', env: [{ name: 'PATH', value: beside.folder }] } },
  ]) {
    const calls = usePlugin(beside, `console.error('Enter the code ABCD')`, options);
    const ours = await beside.agree({ PATH: join(beside.folder, 'bin') + delimiter + process.env.PATH });
    expect(ours).toMatchObject({ stderr: 'Enter the code ABCD\n', identity: { authorization: ['Bearer hunter2'] } });
    const [byKubectl, ...byUs] = calls();
    expect(byUs).toEqual([byKubectl]);
  }
});

test('a plugin may give a certificate, and is not run for a user who has a token', async (beside) => {
  const [clientCertificateData, clientKeyData] = ['crt', 'key'].map((ending) =>
    readFileSync(join(beside.folder, `person.${ending}`), 'utf8'),
  );
  usePlugin(beside, `status = ${JSON.stringify({ clientCertificateData, clientKeyData })}`);
  expect((await beside.agree()).identity).toEqual({ certificate: 'person' });
  usePlugin(beside, 'process.exit(1)', { user: { token: 'own' } });
  expect((await beside.agree()).identity).toEqual({ authorization: ['Bearer own'] });
});

test('a plugin has the terminal unless its interactiveMode is Never', async (beside) => {
  for (const interactiveMode of ['Always', 'IfAvailable', 'Never']) {
    const calls = usePlugin(beside, '', { exec: { interactiveMode } });
    for (const command of Object.values(beside.commands)) {
      const line = command.map((word) => `'${word}'`).join(' ');
      const inTerminal = process.platform === 'linux' ? ['-qec', line, '/dev/null'] : ['-q', '/dev/null', ...command];
      expect((await beside.attempt(['script', ...inTerminal])).code).toBe(0);
    }
    const interactive = interactiveMode !== 'Never';
    const call = { terminal: interactive, info: { spec: { interactive } } };
    expect(calls()).toMatchObject([call, call]);
  }
});

test('a login that fails gets one line with the cause, which never quotes the output', async (beside) => {
  for (const [cause, script, exec] of [
    ['was not found: Ask your admin', '', { command: 'made-up-and-missing', installHint: 'Ask your\nadmin' }],
    ['standard input is not a terminal', '', { interactiveMode: 'Always' }],
    ['needs the apiVersion', '', { apiVersion: `${apiVersion}alpha1` }],
    ['failed with exit code 3', 'process.exitCode = 3'],
    ['is not JSON', `console.log('{"hunter2')`],
    ['printed no ExecCredential', `info.apiVersion += 'beta1'`],
    ['neither a token nor a certificate', 'status = {}'],
    ['only one of a certificate and its key', `status = { clientKeyData: 'hunter2' }`],
  ]) {
    usePlugin(beside, script, { exec });
    const message = await beside.refuse();
    expect(message).toMatch(new RegExp(`^error: .*${cause as string}.*\n$`));
    expect(message).not.toContain('hunter2');
  }
});

test('a plugin is run again when its token expires or is refused, and a login may take long', async (beside) => {
  const expired = usePlugin(beside, `if (first) status.expirationTimestamp = '2001-01-01T00:00:00Z'`);
  expect((await beside.attempt(beside.commands.stackwire)).code).toBe(0);
  expect(expired()).toHaveLength(2);

  const refused = usePlugin(beside, `if (first) status.token = 'revoked'; else setTimeout(() => {}, 10_500)`);
  expect(await beside.attempt(beside.commands.stackwire)).toMatchObject({ code: 0, stderr: '' });
  expect(refused()).toHaveLength(2);
});
