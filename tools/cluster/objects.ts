import assert from 'node:assert/strict';
import { pathOf, provesAbsent } from '@stackwire/api/kubernetes';
import { readYamlDocuments, writeYaml } from '@stackwire/expr/yaml';
import { listAll, type ApiRequest } from '@stackwire/kube';
import type { Admin } from './admin.ts';
import { eventually } from './eventually.ts';

/** An object as the API server serves it. Tests reach into it freely. */
export type Live = any;

/** YAML text, indented in any way, or the data itself. */
export type Yaml = string | object;

/** Some of an object's fields, or a function that throws (as `expect` does) or returns false until it is satisfied. */
export type Expectation = object | ((object: Live) => unknown);

export function documentsOf(yaml: Yaml): Live[] {
  if (typeof yaml !== 'string') return [yaml].flat();
  const margin = /^ *(?=\S)/m.exec(yaml)?.[0] ?? '';
  const text = margin ? yaml.replaceAll(new RegExp(`^${margin}`, 'gm'), '') : yaml;
  return readYamlDocuments(text).map(({ json }) => json);
}

/**
 * Reads and writes objects of any kind, by default in one namespace. A `ref` is `Kind/name`, such as
 * `ConfigMap/web-env` or `Widget.example.com/a`. A refusal is thrown as an `ApiError`.
 */
export class Objects {
  protected readonly admin: Admin;
  readonly #namespace: string | undefined;
  readonly #user: string | undefined;

  constructor(admin: Admin, namespace?: string, user?: string) {
    this.admin = admin;
    this.#namespace = namespace;
    this.#user = user;
  }

  in(namespace: string): Objects {
    return new Objects(this.admin, namespace, this.#user);
  }

  /** The same, with the rights of another user. */
  as(user: string): Objects {
    return new Objects(this.admin, this.#namespace, user);
  }

  /** Applies each document in turn, server-side with conflicts forced, and returns the last as stored. */
  async put(yaml: Yaml, fieldManager = 'test'): Promise<Live> {
    let stored: Live;
    for (const body of documentsOf(yaml)) {
      const resource = await this.admin.resource(body.kind, body.apiVersion);
      const path = pathOf(resource, body.metadata.namespace ?? this.#namespace, body.metadata.name);
      stored = await this.request({ verb: 'apply', path, query: { fieldManager, force: 'true' }, body });
    }
    return stored;
  }

  /** A JSON merge patch: null removes a key, and a list is replaced. */
  async patch(ref: string, patch: Yaml): Promise<Live> {
    return this.#merge(await this.#path(ref), documentsOf(patch)[0]);
  }

  /** Merges into `status`, through the subresource, as the object's own controller would. */
  async setStatus(ref: string, status: Yaml): Promise<Live> {
    return this.#merge(`${await this.#path(ref)}/status`, { status: documentsOf(status)[0] });
  }

  /** Asks for deletion, and does not wait for it: `gone` does. */
  async delete(ref: string): Promise<void> {
    await this.request({ verb: 'delete', path: await this.#path(ref), body: { propagationPolicy: 'Background' } });
  }

  async get(ref: string): Promise<Live> {
    return this.request({ verb: 'get', path: await this.#path(ref) });
  }

  /** Null if it does not exist. */
  async find(ref: string): Promise<Live> {
    try {
      return await this.get(ref);
    } catch (error) {
      if (provesAbsent(error, split(ref).name)) return null;
      throw error;
    }
  }

  async list(kind: string, labelSelector?: string): Promise<Live[]> {
    const resource = await this.admin.resource(kind);
    return listAll(this.admin.client, { resource, namespace: this.#namespace, labelSelector, as: this.#user });
  }

  /** Waits until the object exists and meets the expectation, and returns it. */
  expect(ref: string, expectation: Expectation = {}): Promise<Live> {
    return this.#watchFor(ref, (object) => {
      assert(object, 'it does not exist');
      if (typeof expectation !== 'function') assert.partialDeepStrictEqual(object, expectation);
      else assert(expectation(object) !== false, `it does not satisfy ${String(expectation)}`);
    });
  }

  /** Waits until the object does not exist. */
  async gone(ref: string): Promise<void> {
    await this.#watchFor(ref, (object) => assert(!object, 'it still exists'));
  }

  request(request: ApiRequest): Promise<Live> {
    return this.admin.client.request({ as: this.#user, ...request });
  }

  /** `check` throws until it is satisfied. A failure points at the caller and shows what was last seen. */
  async #watchFor(ref: string, check: (object: Live) => void): Promise<Live> {
    const failure = new Error();
    let seen: Live = null;
    try {
      await eventually(async () => check((seen = await this.find(ref))));
      return seen;
    } catch (error) {
      delete seen?.metadata.managedFields;
      const state = seen ? `\nLast seen:\n${writeYaml(seen)}` : await this.#stackSummary();
      failure.message = `${ref}${this.#namespace ? ` in ${this.#namespace}` : ''}: ${(error as Error).message}${state}`;
      throw failure;
    }
  }

  /** When an object is missing, the reason is usually on a Stack beside it. */
  async #stackSummary(): Promise<string> {
    const stacks = this.#namespace ? await this.list('Stack').catch(() => []) : [];
    const lines = stacks.map((stack) => {
      const ready = conditionOf(stack, 'Ready');
      return `\nStack ${stack.metadata.name}: ${ready ? `${ready.reason} ${ready.message}` : 'no status'}`;
    });
    return lines.join('');
  }

  #merge(path: string, body: unknown): Promise<Live> {
    return this.request({ verb: 'patch', path, query: { fieldManager: 'test-patch' }, body });
  }

  async #path(ref: string): Promise<string> {
    const { kind, name } = split(ref);
    return pathOf(await this.admin.resource(kind), this.#namespace, name);
  }
}

export function conditionOf(object: Live, type: string): Live {
  return object.status?.conditions?.find((condition: Live) => condition.type === type);
}

function split(ref: string): { kind: string; name: string } {
  const [kind, name] = ref.split('/');
  assert(kind && name, `"${ref}" is not Kind/name`);
  return { kind, name };
}
