import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { run, type RunResult } from '../../tools/cluster/run.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { Gateway, issueCertificates, type Identity } from './gateway.ts';
import { test as base } from './harness.ts';
import type { Scene } from './scene.ts';

const NO_PROXIES = Object.fromEntries(
  ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]).map((name) => [name, '']),
);

export interface Attempt extends RunResult {
  /** Of its last request. */
  identity: Identity | undefined;
  proxied: string | undefined;
}

/** Runs kubectl and stackwire with one kubeconfig and environment, against a gateway to the cluster. */
export interface Beside {
  /** Holds the kubeconfig and the certificates. It is not the programs' working directory. */
  folder: string;
  gateway: Gateway;
  port: number;
  commands: { kubectl: string[]; stackwire: string[] };
  write(name: string, content: string | Buffer | object): string;
  /** A kubeconfig for the gateway, with these fields added. */
  config(cluster: object, user: object): object;
  attempt(command: string[], env?: NodeJS.ProcessEnv): Promise<Attempt>;
  /** Both must succeed, as the same user and through the same proxy. Gives stackwire's attempt. */
  agree(env?: NodeJS.ProcessEnv): Promise<Attempt>;
  /** Both must fail. Gives stackwire's message. */
  refuse(env?: NodeJS.ProcessEnv): Promise<string>;
}

export function test(name: string, body: (beside: Beside) => Promise<void>): void {
  base(name, async ({ scene, onTestFinished }) => {
    const beside = await setUp(scene);
    onTestFinished(() => beside.gateway.close());
    await body(beside);
  });
}

async function setUp(scene: Scene): Promise<Beside> {
  const folder = temporaryFolder();
  await issueCertificates(folder);
  const gateway = new Gateway(scene.cluster, folder);
  const port = await gateway.listen('https');
  const commands = {
    kubectl: ['kubectl', 'get', '--raw=/api'],
    stackwire: [process.execPath, scene.program, 'status', '--namespace=default', '--output=json'],
  };
  const attempt: Beside['attempt'] = async ([program = '', ...args], env) => {
    const own = { ...scene.cluster.env, ...NO_PROXIES, KUBECONFIG: join(folder, 'config'), ...env };
    const result = await run(program, args, { env: own });
    return { ...result, identity: gateway.identities.splice(0).at(-1), proxied: gateway.proxied.splice(0).at(-1) };
  };
  return {
    folder,
    gateway,
    port,
    commands,
    attempt,
    write(name, content) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
      writeFileSync(path, isRaw ? content : JSON.stringify(content), { mode: 0o700 });
      return path;
    },
    config: (cluster, user) => ({
      'current-context': 'here',
      contexts: [{ name: 'here', context: { cluster: 'c', user: 'u' } }],
      clusters: [
        {
          name: 'c',
          cluster: { server: `https://127.0.0.1:${port}`, 'certificate-authority': 'root.crt', ...cluster },
        },
      ],
      users: [{ name: 'u', user }],
    }),
    async agree(env) {
      const [theirs, ours] = [await attempt(commands.kubectl, env), await attempt(commands.stackwire, env)];
      expect([theirs.code, ours.code], theirs.stderr + ours.stderr).toEqual([0, 0]);
      expect([ours.identity, ours.proxied]).toEqual([theirs.identity, theirs.proxied]);
      return ours;
    },
    async refuse(env) {
      const [theirs, ours] = [await attempt(commands.kubectl, env), await attempt(commands.stackwire, env)];
      expect([theirs.code, ours.code], theirs.stderr + ours.stderr).toEqual([1, 2]);
      return ours.stderr;
    },
  };
}
