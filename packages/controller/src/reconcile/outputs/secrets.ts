import {
  ACCOUNT_MARK,
  FIELD_MANAGER,
  isObjectName,
  keyIn,
  keyOf,
  OUTPUT_MARK,
  OUTPUT_SECRET_TYPE,
  STACK_MARK,
  type Output,
} from '@stackwire/api';
import { markOf, objectAt, OUTPUTS, pathOf, provesAbsent, SECRETS, type KubeObject } from '@stackwire/api/kubernetes';
import { accountBehind } from '@stackwire/engine/graph';
import { encodeData, randomText, shorten } from '@stackwire/engine/manifest';
import { sameJson } from '@stackwire/expr/json';
import type { Client, Store } from '@stackwire/kube';

type SecretRef = Output['spec']['secretRef'];

/** An Output, who publishes it, and what it points to now. */
interface Home {
  namespace: string;
  name: string;
  stack: string;
  account: string;
  current: SecretRef;
}

/** The Output that a Secret was made for, as `namespace/name`. Undefined for one that somebody made by hand. */
export function outputOfSecret({ metadata }: KubeObject): string | undefined {
  const label = metadata.labels?.[OUTPUT_MARK];
  return label === undefined
    ? undefined
    : keyIn(metadata.namespace ?? '', metadata.annotations?.[OUTPUT_MARK] ?? label);
}

/** Makes and removes the immutable Secrets in which secret values live. */
export class OutputSecrets {
  readonly #client: Client;
  readonly #store: Store<KubeObject>;
  /** Made, but not pointed to yet. */
  readonly #pending = new Set<string>();

  constructor(client: Client, store: Store<KubeObject>) {
    this.#client = client;
    this.#store = store;
  }

  /** Gives `point` a reference to a Secret with these values: the current one if it has them, or else a new one. */
  async provide<T>(home: Home, values: Record<string, string>, point: (ref: SecretRef) => Promise<T>): Promise<T> {
    const { namespace, name, stack, account, current } = home;
    const keys = Object.keys(values).sort();
    if (keys.length === 0) return point(undefined);
    const data = encodeData(values);
    const existing = current && this.#store.get(keyIn(namespace, current.name));
    const usable = existing && markOf(existing) === stack && outputOfSecret(existing) === keyIn(namespace, name);
    if (usable && !this.isOfAnotherAccount(home) && sameJson(objectAt(existing, 'data'), data)) {
      return point({ name: current.name, keys });
    }

    const metadata = {
      namespace,
      name: `${shorten(name, 240)}-${randomText(8, 'bcdfghjklmnpqrstvwxz2456789')}`,
      labels: { [OUTPUT_MARK]: shorten(name, 63) },
      annotations: { [OUTPUT_MARK]: name, [STACK_MARK]: stack, [ACCOUNT_MARK]: account },
    };
    const key = keyOf({ metadata });
    const body = { apiVersion: 'v1', kind: 'Secret', metadata, type: OUTPUT_SECRET_TYPE, immutable: true, data };
    this.#pending.add(key);
    try {
      const query = { fieldManager: FIELD_MANAGER };
      await this.#store.write(key, () =>
        this.#client.request({ verb: 'create', path: pathOf(SECRETS, namespace), query, body }),
      );
      return await point({ name: metadata.name, keys });
    } finally {
      this.#pending.delete(key);
    }
  }

  /** Whether the Output's secret values were computed while its Stack ran as someone else. */
  isOfAnotherAccount({ namespace, account, current }: Home): boolean {
    const secret = current && this.#store.get(keyIn(namespace, current.name));
    return secret !== undefined && accountBehind(secret) !== account;
  }

  /** Deletes a Secret if its Output, read afresh, does not point to it. False if it is too early to tell. */
  async removeIfUnused(secret: KubeObject): Promise<boolean> {
    const { namespace, name, uid } = secret.metadata;
    if (this.#pending.has(keyOf(secret))) return false;
    const outputName = outputOfSecret(secret)?.slice(`${namespace}/`.length) ?? '';
    const output = isObjectName(outputName) ? await this.#client.get<Output>(OUTPUTS, namespace, outputName) : null;
    if (output?.spec.secretRef?.name === name) return true;
    try {
      await this.#client.request({
        verb: 'delete',
        path: pathOf(SECRETS, namespace, name),
        body: { preconditions: { uid } },
      });
    } catch (error) {
      if (!provesAbsent(error, name)) throw error;
    }
    return true;
  }
}
