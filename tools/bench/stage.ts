import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { API_VERSION, CONTROLLER_SERVICE_ACCOUNT, GROUP } from '@stackwire/api';
import { pathOf, STACKS } from '@stackwire/api/kubernetes';
import { Cluster, SYSTEM_NAMESPACE } from '../cluster/cluster.ts';
import { Controller } from '../cluster/controller.ts';
import { eventually } from '../cluster/eventually.ts';
import type { Live } from '../cluster/objects.ts';
import { LOOPBACK } from '../cluster/ports.ts';
import { buildProgram } from '../cluster/program.ts';
import { outputOf } from '../cluster/run.ts';
import { temporaryFolder } from '../cluster/temporary-folder.ts';
import { Tenant } from '../cluster/tenant.ts';
import { BareClient } from './bare-client.ts';

/** Starts the name of each of the benchmark's namespaces. */
export const PREFIX = 'bench-';

/** The API group of the kinds that the benchmark's templates define. */
export const BENCH_GROUP = 'bench.example.com';

const WEBHOOK = 'ValidatingWebhookConfiguration/stackwire';

/** The cluster of one scenario, on which the floor and the controller take turns. */
export class Stage {
  readonly cluster: Cluster;
  /** Makes the writes that a user would, on both sides. */
  readonly user: BareClient;
  /** Makes the floor's other writes, signed in as the controller is. */
  readonly floor: BareClient;
  readonly #program: string;
  readonly #webhook: Live;
  readonly #tenants = new Map<string, Promise<Tenant>>();

  private constructor(cluster: Cluster, program: string, controllerToken: string, webhook: Live) {
    this.cluster = cluster;
    this.user = new BareClient(cluster, cluster.settings.adminToken);
    this.floor = new BareClient(cluster, controllerToken);
    this.#program = program;
    this.#webhook = { ...webhook, metadata: { name: webhook.metadata.name } };
  }

  static async start(): Promise<Stage> {
    const [cluster, program] = await Promise.all([Cluster.start(), buildProgram(join(temporaryFolder(), 'program'))]);
    await cluster.installChart();
    // Its garbage collector starts to watch a new kind up to 30 s late, so it would weigh on one side only.
    await cluster.controllerManager.kill();
    const token = await cluster.tokenOf(SYSTEM_NAMESPACE, CONTROLLER_SERVICE_ACCOUNT);
    return new Stage(cluster, program, token, await cluster.objects.get(WEBHOOK));
  }

  get controller(): Controller {
    return this.controllerVia(this.cluster.server);
  }

  /** The same process as `controller`, but when launched it reaches the API server at this address. */
  controllerVia(server: string): Controller {
    const metricsPort = this.cluster.settings.ports.metrics;
    const options = { program: this.#program, identity: 'bench', metricsPort, webhook: true, server };
    return new Controller(this.cluster, options);
  }

  tenant(name: string): Promise<Tenant> {
    const tenant = this.#tenants.get(name) ?? Tenant.create(this.cluster.admin, PREFIX + name);
    this.#tenants.set(name, tenant);
    return tenant;
  }

  /** Leaves an empty cluster with no controller, and no webhook for the API server to call in vain. */
  async setForFloor(): Promise<void> {
    await this.controller.kill();
    if (await this.cluster.objects.find(WEBHOOK)) await this.cluster.objects.delete(WEBHOOK);
    await this.#empty();
  }

  /** Leaves an empty cluster with a new, active controller, whose webhook is in force. */
  async setForController(): Promise<void> {
    await this.controller.kill();
    await this.#empty();
    if (!(await this.cluster.objects.find(WEBHOOK))) await this.cluster.objects.put(this.#webhook);
    await this.controller.restart();
    const spec = { resources: [{ name: 'broken', value: '${1 +}' }] };
    const body = { apiVersion: API_VERSION, kind: 'Stack', metadata: { name: 'broken' }, spec };
    const request = { verb: 'create', path: pathOf(STACKS, 'default'), query: { dryRun: 'All' }, body } as const;
    await eventually(() => assert.rejects(this.cluster.objects.request(request), /admission webhook/));
  }

  async stop(): Promise<void> {
    await Promise.all([this.user.close(), this.floor.close()]);
    await this.cluster.stop();
  }

  /** Straight from etcd: through the API server, finalizers and all, this would take as long as the run itself. */
  async #empty(): Promise<void> {
    const endpoint = `--endpoints=http://${LOOPBACK}:${this.cluster.settings.ports.etcd}`;
    const kinds = { Stack: `${GROUP}/stacks`, Output: `${GROUP}/outputs`, ConfigMap: 'configmaps', Event: 'events' };
    const apps = await this.cluster.objects.find(`CustomResourceDefinition/apps.${BENCH_GROUP}`);
    const instances = apps ? { [`App.${BENCH_GROUP}`]: `${BENCH_GROUP}/apps` } : {};
    for (const [kind, folder] of Object.entries({ ...kinds, ...instances })) {
      await outputOf('etcdctl', [
        endpoint,
        '--command-timeout=60s',
        'del',
        '--prefix',
        `/registry/${folder}/${PREFIX}`,
      ]);
      await eventually(async () => assert.deepEqual(await this.objectsOf(kind), []));
    }
    await this.cluster.compact();
    await sleep(1000);
  }

  async objectsOf(kind: string): Promise<Live[]> {
    const all = await this.cluster.objects.list(kind);
    return all.filter(({ metadata }) => metadata.namespace.startsWith(PREFIX));
  }
}
