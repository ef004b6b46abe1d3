import assert from 'node:assert/strict';
import { API_VERSION, DEFAULT_SERVICE_ACCOUNT } from '@stackwire/api';
import type { Admin } from './admin.ts';
import { eventually } from './eventually.ts';
import { conditionOf, documentsOf, type Live, Objects, type Yaml } from './objects.ts';

export const RBAC_VERSION = 'rbac.authorization.k8s.io/v1';

export interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

export const EVERYTHING: Rule[] = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];

/** A namespace with the account that Stacks use by default. Its methods act as the admin. */
export class Tenant extends Objects {
  /** The namespace's real name. */
  readonly name: string;
  /** The user name of its account. */
  readonly user: string;
  #grants = 0;

  constructor(admin: Admin, name: string) {
    super(admin, name);
    this.name = name;
    this.user = `system:serviceaccount:${name}:${DEFAULT_SERVICE_ACCOUNT}`;
  }

  /** Makes the namespace and the account, which may do what `rules` say inside it and nothing outside. */
  static async create(admin: Admin, name: string, rules = EVERYTHING): Promise<Tenant> {
    const tenant = new Tenant(admin, name);
    await tenant.put([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name } },
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: DEFAULT_SERVICE_ACCOUNT } },
    ]);
    if (rules.length > 0) await tenant.grant(rules);
    return tenant;
  }

  /** Gives a user, by default this tenant's account, rights in this namespace. Returns the RoleBinding's ref. */
  grant(rules: Rule[], user = this.user): Promise<string> {
    return this.#bind('Role', `grant-${this.#grants++}`, rules, user);
  }

  /** Gives this tenant's account rights over the whole cluster. Returns the ClusterRoleBinding's ref. */
  grantClusterWide(rules = EVERYTHING): Promise<string> {
    return this.#bind('ClusterRole', `${this.name}-${this.#grants++}`, rules, this.user);
  }

  /** Creates a Stack, or replaces its spec. */
  stack(name: string, spec: Yaml): Promise<Live> {
    return this.put({ apiVersion: API_VERSION, kind: 'Stack', metadata: { name }, spec: documentsOf(spec)[0] });
  }

  /** Creates a ConfigMap, or replaces its data. */
  configMap(name: string, data: Record<string, string>): Promise<Live> {
    return this.put({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
  }

  /** Creates a Secret, or replaces its data, which is given in the clear. */
  secret(name: string, values: Record<string, string>): Promise<Live> {
    const encoded = Object.entries(values).map(([key, value]) => [key, Buffer.from(value).toString('base64')]);
    return this.put({ apiVersion: 'v1', kind: 'Secret', metadata: { name }, data: Object.fromEntries(encoded) });
  }

  /** Waits until the Stack is Ready at its current spec, and returns it. */
  ready(stack: string): Promise<Live> {
    return this.reason(stack, 'Resolved');
  }

  /** Waits until the Stack's Ready condition has this reason and a message with each text, and returns the Stack. */
  reason(stack: string, reason: string, ...texts: string[]): Promise<Live> {
    return this.expect(`Stack/${stack}`, (object) => {
      assert(isObserved(object), 'its status is not of its current spec');
      const ready = conditionOf(object, 'Ready');
      assert(ready?.reason === reason, `its reason is not ${reason}`);
      for (const text of texts) assert(ready.message.includes(text), `its message lacks "${text}"`);
    });
  }

  /** The Events about an object of this name. */
  async events(name: string): Promise<Live[]> {
    return (await this.list('Event')).filter((event) => event.involvedObject.name === name);
  }

  async #bind(kind: string, name: string, rules: Rule[], user: string): Promise<string> {
    const metadata = { name };
    const subjects = [{ kind: 'User', name: user }];
    await this.put([
      { apiVersion: RBAC_VERSION, kind, metadata, rules },
      { apiVersion: RBAC_VERSION, kind: `${kind}Binding`, metadata, roleRef: { kind, name }, subjects },
    ]);
    await Promise.all(rules.slice(0, 1).map((rule) => this.#takesEffect(rule, user, kind === 'Role')));
    return `${kind}Binding/${name}`;
  }

  /** The authorizer learns of a binding a moment after it is stored. */
  #takesEffect({ apiGroups, resources, verbs, resourceNames }: Rule, user: string, here: boolean): Promise<void> {
    const [resource, subresource] = resources[0]?.split('/') ?? [];
    const target = { group: apiGroups[0], resource, subresource, verb: verbs[0], name: resourceNames?.[0] };
    const body = { spec: { user, resourceAttributes: { ...target, namespace: here ? this.name : undefined } } };
    return eventually(async () => {
      const path = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
      assert((await this.request({ verb: 'create', path, body })).status.allowed, `${user} has not got its rights`);
    });
  }
}

/** Whether the Stack's status speaks of its current spec. */
export function isObserved(stack: Live): boolean {
  return stack.status?.observedGeneration === stack.metadata.generation;
}
