import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Daemon } from '../../tools/cluster/daemon.ts';
import type { Live } from '../../tools/cluster/objects.ts';
import { freePort, LOOPBACK } from '../../tools/cluster/ports.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';

/** A real Prometheus on loopback, which scrapes one target as the chart's ServiceMonitor would have it do. */
export class Prometheus extends Daemon {
  readonly #address: string;

  private constructor(folder: string, address: string) {
    super(folder, 'prometheus');
    this.#address = address;
  }

  static async start(program: string, target: string, ruleFile: string): Promise<Prometheus> {
    const [folder, address] = [temporaryFolder(), `${LOOPBACK}:${await freePort()}`];
    const targets = [{ targets: [new URL(target).host], labels: { namespace: 'stackwire-system' } }];
    const config = {
      global: { scrape_interval: '1s', evaluation_interval: '1s' },
      rule_files: [ruleFile],
      scrape_configs: [{ job_name: 'stackwire', honor_labels: true, static_configs: targets }],
    };
    writeFileSync(join(folder, 'config.yaml'), JSON.stringify(config));
    const prometheus = new Prometheus(folder, address);
    prometheus.start(program, [
      `--config.file=${join(folder, 'config.yaml')}`,
      `--storage.tsdb.path=${join(folder, 'data')}`,
      `--web.listen-address=${address}`,
    ]);
    return prometheus;
  }

  /** The series that the expression gives now. */
  async query(query: string): Promise<{ labels: Record<string, string>; value: number }[]> {
    const { result } = await this.api('query', { query });
    return result.map(({ metric, value }: Live) => ({ labels: metric, value: Number(value[1]) }));
  }

  async api(path: string, parameters: Record<string, string> = {}): Promise<Live> {
    const reply = await fetch(`http://${this.#address}/api/v1/${path}?${new URLSearchParams(parameters).toString()}`);
    const text = await reply.text();
    assert(reply.ok, `Prometheus answers ${reply.status} ${text}`);
    return JSON.parse(text).data;
  }
}
