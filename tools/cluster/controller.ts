import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cluster, SYSTEM_NAMESPACE } from './cluster.ts';
import { Daemon } from './daemon.ts';
import { parseSamples, sumOf } from './metrics.ts';
import { LOOPBACK } from './ports.ts';

export interface ControllerOptions {
  /** The path of a built `stackwire`. */
  program: string;
  /** The Lease's holder. A controller with the identity of a killed one takes over at once. */
  identity: string;
  metricsPort: number;
  /** Serve the webhook that the chart registered. One controller of a cluster can at a time. */
  webhook?: boolean;
  /** Where it reaches the API server, if not directly. */
  server?: string;
  args?: readonly string[];
  env?: NodeJS.ProcessEnv;
}

/** A `stackwire controller` process, with exactly the rights of the chart's ServiceAccount. */
export class Controller extends Daemon {
  readonly #cluster: Cluster;
  readonly #options: ControllerOptions;

  constructor(cluster: Cluster, options: ControllerOptions) {
    super(cluster.folder, `controller-${options.metricsPort}`);
    this.#cluster = cluster;
    this.#options = options;
  }

  /** The one controller of an ordinary local cluster. Any process that asks gets a handle on the same one. */
  static primary(cluster: Cluster, program: string): Controller {
    const metricsPort = cluster.settings.ports.metrics;
    const args = ['--allow-remote-clusters', '--allow-remote-writes'];
    return new Controller(cluster, { program, identity: 'local', metricsPort, webhook: true, args });
  }

  /** The address of /metrics, /healthz and /readyz. */
  get url(): string {
    return `http://${LOOPBACK}:${this.#options.metricsPort}`;
  }

  /** Starts the process, and waits for nothing. */
  async launch(): Promise<void> {
    const { program, identity, metricsPort, webhook, server, args = [], env } = this.#options;
    const cluster = this.#cluster;
    const deployment = await cluster.objects.in(SYSTEM_NAMESPACE).get('Deployment/stackwire');
    const token = await cluster.tokenOf(SYSTEM_NAMESPACE, deployment.spec.template.spec.serviceAccountName);
    const kubeconfig = join(cluster.folder, `${this.name}.kubeconfig`);
    writeFileSync(kubeconfig, cluster.kubeconfigText(token, server), { mode: 0o600 });
    const flags = [
      `--kubeconfig=${kubeconfig}`,
      `--namespace=${SYSTEM_NAMESPACE}`,
      `--identity=${identity}`,
      `--listen=${LOOPBACK}:${metricsPort}`,
      ...(webhook ? [`--webhook-listen=${LOOPBACK}:${cluster.settings.ports.webhook}`] : []),
    ];
    this.start(process.execPath, [program, 'controller', ...flags, ...args], env);
  }

  /** Kills it if it runs, starts it, and waits until it is active. */
  async restart(): Promise<void> {
    await this.kill();
    await this.launch();
    await this.active();
  }

  /** Waits until /readyz says so, as it does on a standby too. */
  ready(): Promise<void> {
    return this.until(() => this.#fetch('/readyz'));
  }

  /** Waits until it holds the Lease and has built its graph. */
  async active(): Promise<void> {
    await this.ready();
    await this.until(async () => {
      if ((await this.metric('stackwire_active')) !== 1) throw new Error('not active');
    });
  }

  /** Waits for an instant at which no pass is queued or running. */
  idle(): Promise<void> {
    return this.until(async () => {
      const samples = parseSamples(await this.metrics());
      const [queued, running] = ['queue_depth', 'passes_running'].map((name) => sumOf(samples, `stackwire_${name}`));
      if (queued !== 0 || running !== 0) throw new Error(`not idle: ${queued} queued, ${running} running`);
    });
  }

  metrics(): Promise<string> {
    return this.#fetch('/metrics');
  }

  /** The sum of the series with this name and these labels; undefined if there is none. */
  async metric(name: string, labels?: Record<string, string>): Promise<number | undefined> {
    return sumOf(parseSamples(await this.metrics()), name, labels);
  }

  async #fetch(path: string): Promise<string> {
    const reply = await fetch(this.url + path, { signal: AbortSignal.timeout(30_000) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${path} answers ${reply.status} ${text}`);
    return text;
  }
}
