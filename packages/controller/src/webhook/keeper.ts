import type { X509Certificate } from 'node:crypto';
import { keyOf, type ObjectMeta } from '@stackwire/api';
import { hasCode, pathOf, SECRETS } from '@stackwire/api/kubernetes';
import { backoffMs, pause, Store, type Client } from '@stackwire/kube';
import type { Logger } from 'pino';
import { isValidFor, readKeyPair, type KeyPair } from './certificate.ts';
import { CONFIGURATIONS, hostsOf, trustedBy, withBundle, type Configuration } from './configuration.ts';
import { Handover, isFresh, isSame, ROTATION_TIMES, wantedBundle, type RotationTimes } from './rotation.ts';

const SECRET_NAME = 'stackwire-webhook';
/** Deadlines are by the wall clock, which timers do not follow. Waking costs no request. */
const LONGEST_SLEEP_MS = 3_600_000;

interface Secret {
  metadata: ObjectMeta;
  data?: Record<string, string>;
}

export interface KeeperOptions {
  client: Client;
  namespace: string;
  configurationName: string;
  log: Pick<Logger, 'info' | 'warn'>;
  times?: RotationTimes;
}

/**
 * Keeps a fresh certificate in the shared Secret and in the caBundle. Every replica runs one: each write is
 * conditional, so whoever loses a race takes up the winner's result.
 */
export class CertificateKeeper {
  readonly #options: KeeperOptions;
  readonly #times: RotationTimes;
  readonly #serve: (pair: KeyPair) => void;
  readonly #handover: Handover;
  readonly #secrets: Store<Secret>;
  readonly #configurations: Store<Configuration>;
  readonly #attempted = Promise.withResolvers<void>();
  #changed = new AbortController();

  constructor(options: KeeperOptions, serve: (pair: KeyPair) => void) {
    const { client, namespace, configurationName, times = ROTATION_TIMES } = options;
    this.#options = options;
    this.#times = times;
    this.#serve = serve;
    this.#handover = new Handover(times);
    const listener = {
      onChange: (): void => this.#changed.abort(),
      onError: (error: unknown): void => this.#report(error),
    };
    const named = (name: string): { fieldSelector: string } => ({ fieldSelector: `metadata.name=${name}` });
    this.#secrets = new Store(client, { resource: SECRETS, namespace, ...named(SECRET_NAME) }, listener);
    this.#configurations = new Store(client, { resource: CONFIGURATIONS, ...named(configurationName) }, listener);
  }

  /** Resolves when a certificate is served, or the first attempt at that has failed. */
  get attempted(): Promise<void> {
    return this.#attempted.promise;
  }

  /** Resolves when the signal aborts. Never rejects. */
  async run(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.#changed.abort());
    await Promise.all([this.#secrets.start(signal), this.#configurations.start(signal)]);
    let failures = 0;
    while (!signal.aborted) {
      this.#changed = new AbortController();
      try {
        const deadline = await this.#converge(signal);
        failures = 0;
        this.#attempted.resolve();
        await pause(Math.min(deadline - Date.now(), LONGEST_SLEEP_MS), this.#changed.signal);
      } catch (error) {
        // Losing a race to another replica is no fault, unless it goes on.
        if (!signal.aborted && (!hasCode(error, 409) || failures > 3)) this.#report(error);
        await pause(backoffMs(failures++, 100, 30_000), this.#changed.signal);
      }
    }
  }

  /** Gives the time at which to look again, should nothing change before. */
  async #converge(signal: AbortSignal): Promise<number> {
    const { configurationName, log } = this.#options;
    const configuration = this.#configurations.get(configurationName);
    const hosts = configuration ? hostsOf(configuration) : [];
    if (!configuration || hosts.length === 0) {
      log.warn({ name: configurationName }, 'the webhook waits for its ValidatingWebhookConfiguration');
      return Infinity;
    }
    const current = await this.#freshPair(hosts, signal);
    const now = Date.now();
    const trusted = trustedBy(configuration);
    await this.#trust(configuration, wantedBundle(trusted, current.parsed, now, this.#times), signal);
    const stillWorks = (earlier: X509Certificate): boolean =>
      isValidFor(earlier, hosts, now) && trusted.some((certificate) => isSame(certificate, earlier));
    this.#serve(this.#handover.choose(current, stillWorks, now));
    return this.#handover.nextDeadline(current.parsed, now);
  }

  async #freshPair(hosts: string[], signal: AbortSignal): Promise<KeyPair> {
    const { client, namespace, log } = this.#options;
    const metadata = { namespace, name: SECRET_NAME };
    const secret = this.#secrets.get(keyOf({ metadata }));
    const stored = pairIn(secret);
    if (isFresh(stored, hosts, Date.now())) return stored;

    // Large, and needed about once a year.
    const { issue } = await import('./issue.ts');
    const { cert, key } = await issue(hosts, this.#times.lifetimeMs);
    const base = secret ?? { apiVersion: 'v1', kind: 'Secret', type: 'kubernetes.io/tls', metadata };
    const written = await this.#secrets.write(keyOf({ metadata }), () =>
      client.request<Secret>({
        verb: secret ? 'update' : 'create',
        path: pathOf(SECRETS, namespace, secret && SECRET_NAME),
        body: { ...base, data: { 'tls.crt': btoa(cert), 'tls.key': btoa(key) } },
        signal,
      }),
    );
    const issued = pairIn(written);
    if (!issued) throw new Error(`the Secret ${SECRET_NAME} does not hold the certificate that was written to it`);
    log.info({ hosts, expires: issued.parsed.validToDate }, 'issued a webhook certificate');
    return issued;
  }

  async #trust(configuration: Configuration, bundle: X509Certificate[], signal: AbortSignal): Promise<void> {
    const { client, configurationName: name } = this.#options;
    const body = withBundle(configuration, bundle);
    if (!body) return;
    const path = pathOf(CONFIGURATIONS, undefined, name);
    await this.#configurations.write(name, () => client.request<Configuration>({ verb: 'update', path, body, signal }));
  }

  #report(error: unknown): void {
    this.#options.log.warn({ error: String(error) }, 'cannot keep the webhook certificate current; retrying');
    this.#attempted.resolve();
  }
}

function pairIn(secret: Secret | undefined): KeyPair | undefined {
  return readKeyPair(atob(secret?.data?.['tls.crt'] ?? ''), atob(secret?.data?.['tls.key'] ?? ''));
}
