import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathOf, STACKS } from '@stackwire/api/kubernetes';
import { Admin } from './admin.ts';
import { ControlPlane } from './control-plane.ts';
import { discardFolder } from './daemon.ts';
import { eventually } from './eventually.ts';
import { Objects } from './objects.ts';
import { LOOPBACK } from './ports.ts';
import { inRepository } from './repository.ts';
import { outputOf } from './run.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** Where the chart is installed. */
export const SYSTEM_NAMESPACE = 'stackwire-system';

const YEAR_SECONDS = 365 * 24 * 3600;

/** A local control plane with its admin's tools. */
export class Cluster extends ControlPlane {
  #admin: Admin | undefined;

  /** Starts an empty cluster. */
  static async start({ folder = temporaryFolder(), apiServerFlags = [] as string[] } = {}): Promise<Cluster> {
    await ControlPlane.create(folder, apiServerFlags);
    return new Cluster(folder);
  }

  get admin(): Admin {
    return (this.#admin ??= new Admin(this));
  }

  /** Cluster-scoped objects, and lists across all namespaces. */
  get objects(): Objects {
    return new Objects(this.admin);
  }

  kubectl(args: readonly string[], input?: string): Promise<string> {
    return outputOf('kubectl', args, { input, env: this.env });
  }

  helm(args: readonly string[]): Promise<string> {
    return outputOf('helm', args, { env: this.env });
  }

  /** Points a program at this cluster, as its admin. */
  get env(): NodeJS.ProcessEnv {
    return { KUBECONFIG: this.kubeconfig, KUBECACHEDIR: join(this.folder, 'kubectl-cache') };
  }

  /** Installs or upgrades the chart. No Pod runs, so the webhook is at a loopback port, where a `Controller` serves it. */
  async installChart(helmArgs: readonly string[] = []): Promise<void> {
    await this.helm([
      'upgrade',
      '--install',
      'stackwire',
      inRepository('charts/stackwire'),
      `--namespace=${SYSTEM_NAMESPACE}`,
      '--create-namespace',
      `--set=webhook.url=https://${LOOPBACK}:${this.settings.ports.webhook}/validate`,
      '--set=allowRemoteClusters=true',
      '--set=allowRemoteWrites=true',
      ...helmArgs,
    ]);
    await Promise.all(['Stack', 'Output', 'StackTemplate'].map((kind) => eventually(() => this.objects.list(kind))));
    await eventually(() => assert.rejects(this.#tryStackAsController(), /own ServiceAccount/));
  }

  /** The admission policies refuse this once they are enforced, which is a moment after they are stored. */
  #tryStackAsController(): Promise<unknown> {
    const body = { apiVersion: STACKS.apiVersion, kind: STACKS.kind, metadata: { name: 'probe' } };
    const path = pathOf(STACKS, SYSTEM_NAMESPACE);
    return this.objects.request({ verb: 'create', path, query: { dryRun: 'All' }, body });
  }

  /** A token of a ServiceAccount. */
  async tokenOf(namespace: string, account: string): Promise<string> {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${account}/token`;
    const body = { spec: { expirationSeconds: YEAR_SECONDS } };
    return (await this.objects.request({ verb: 'create', path, body })).status.token;
  }

  async stop(): Promise<void> {
    await this.#admin?.client.close();
    await discardFolder(this.folder);
  }
}
