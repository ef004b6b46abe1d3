import type { InventoryEntry, Stack } from '@stackwire/api';
import { isNamespace, SECRETS, type ObjectRef, type Resource } from '@stackwire/api/kubernetes';
import { writes } from '../compile/program.ts';
import { placeOf } from '../evaluate/outcome.ts';
import type { Setup } from '../evaluate/setup.ts';
import { stashName } from '../lifecycle/generated.ts';
import { appliesNamespaceOrCrd, isPatch } from '../lifecycle/inventory.ts';
import { furtherRights, nestedStack, type Placed } from './further-rights.ts';
import type { Grant } from './grant.ts';
import { OPEN, type StaticTarget } from './targets.ts';

/** These hand out other rights. Cluster-wide, they would reach the controller's own account, or any other. */
const NEVER_WIDENED = new Set(['impersonate', 'use', 'bind', 'escalate']);

/** What has to be looked up to know a Stack's needs. */
export interface Surroundings {
  resource(type: Pick<ObjectRef, 'apiVersion' | 'kind'>): Resource | undefined;
  /** Undefined if the Output is neither declared in the files nor in the cluster. */
  hasSecretValues(namespace: string, name: string): boolean | undefined;
  /** What the Stack has made so far, which it must be able to remove. */
  inventory: InventoryEntry[];
}

/** The rights that one Stack needs, and what could not be worked out or deserves a second look. */
export class Needs {
  readonly grants: Grant[] = [];
  readonly notes = new Set<string>();
  /** The Stacks that it applies, which have needs of their own. */
  readonly nested: Stack[] = [];
  readonly #stack: Stack;
  readonly #setup: Setup;
  readonly #targets: StaticTarget[];
  readonly #around: Surroundings;
  /** No Role can be put in a namespace before the Stack has made it. */
  readonly #newNamespaces: ReadonlySet<string | undefined>;

  constructor(stack: Stack, setup: Setup, targets: StaticTarget[], around: Surroundings) {
    this.#stack = stack;
    this.#setup = setup;
    this.#targets = targets.filter(({ member }) => !member.remote);
    this.#around = around;
    this.#newNamespaces = new Set(namespacesMadeBy(this.#targets).filter((name) => name !== setup.namespace));
    this.#addImports();
    for (const target of targets) this.#addTarget(target);
    for (const entry of around.inventory) this.#addEntry(entry);
    this.#widenForNewNamespaces();
  }

  #grant(
    verbs: string[],
    resource: Grant['resource'],
    namespace: string | undefined,
    name?: string | typeof OPEN,
  ): void {
    this.grants.push({ verbs, resource, namespace, name: name === OPEN ? undefined : name });
  }

  #addImports(): void {
    const { namespace, imports } = this.#setup;
    for (const { source, variable } of imports) {
      if (source?.remote) this.#grant(['get'], SECRETS, namespace, source.remote.name);
      if (source?.namespace !== namespace || source.remote) continue;
      const [place, secret] = [placeOf('import', variable).label, this.#around.hasSecretValues(namespace, source.name)];
      if (secret === false) continue;
      if (secret) this.#grant(['get'], SECRETS, namespace);
      const note = secret
        ? 'its secret values are in a Secret with a random name, so get is granted on every Secret of the namespace'
        : 'its Output was not found; if it has secret values, add get on secrets';
      this.notes.add(`${place}: ${note}`);
    }
  }

  #addTarget(target: StaticTarget): void {
    const { member, apiVersion, kind, name } = target;
    if (member.remote) return this.#addRemote(target);
    const verbs = this.#verbsOf(target);
    const lacks = (cause: string): void => {
      this.notes.add(`${placeOf('resource', member.name).label}: ${cause}, so add ${verbs.join(', ')} for it yourself`);
    };
    if (typeof apiVersion !== 'string' || typeof kind !== 'string') return lacks('its kind comes from an expression');
    const resource = this.#around.resource({ apiVersion, kind });
    if (resource === undefined) return lacks(`the cluster does not serve ${kind} in ${apiVersion}`);

    const namespace = resource.namespaced ? target.namespace : undefined;
    if (namespace === OPEN) return lacks(`the namespace of its ${kind} comes from an expression`);
    this.#grant(verbs, resource, namespace, name);
    if (member.options.recreate) this.#addRecreate(target, resource, namespace, name);
    if (member.verb === 'apply' || member.verb === 'patch') this.#addFurther({ ...target, resource, namespace, name });
  }

  #addRemote(target: StaticTarget): void {
    const { member, kind, secret } = target;
    this.#grant(['get'], SECRETS, this.#setup.namespace, secret);
    const place = placeOf('resource', member.name).label;
    if (secret === OPEN) {
      this.notes.add(
        `${place}: an expression names its kubeconfig, so get is granted on every Secret of the namespace`,
      );
    }
    if (!writes(member)) return;
    const verbs = [...this.#verbsOf(target), 'list', 'watch'].join(', ');
    const objects = typeof kind === 'string' ? kind : 'its kind';
    this.notes.add(`${place}: is in another cluster, where the user of its kubeconfig needs ${verbs} for ${objects}`);
  }

  #verbsOf({ member }: StaticTarget): string[] {
    if (member.verb === 'read') return ['get'];
    if (member.verb !== 'apply') return member.verb === 'list' ? ['list'] : ['get', 'patch'];
    const retained = (this.#setup.policies.get(member.name) ?? this.#stack.spec.deletionPolicy) === 'Retain';
    return ['get', 'create', 'patch', ...(retained ? [] : ['delete'])];
  }

  #addRecreate({ member }: StaticTarget, resource: Resource, namespace?: string, name?: string | typeof OPEN): void {
    // The dry-run create that comes first has no name for RBAC to match.
    this.#grant(['create'], resource, namespace);
    if (member.options.generate && typeof name === 'string') {
      this.#grant(['get', 'create', 'patch', 'delete'], resource, namespace, stashName(name));
    }
  }

  #addFurther(placed: Placed): void {
    const place = placeOf('resource', placed.member.name).label;
    for (const { verb, resource, namespace, name } of furtherRights(placed, this.#targets, this.#around)) {
      if (name === OPEN || namespace === OPEN) {
        this.notes.add(`${place}: needs ${verb} on ${resource.plural} that an expression names: add it yourself`);
        continue;
      }
      if (NEVER_WIDENED.has(verb) && this.#newNamespaces.has(namespace)) {
        this.notes.add(
          `${place}: ${verb} on ${resource.plural} ${name} is left out, as it is unsafe cluster-wide: add it with a Role in the namespace ${namespace} once that exists`,
        );
        continue;
      }
      this.#grant([verb], resource, namespace, name);
      if (verb === 'escalate') {
        this.notes.add(`${place}: escalate lets the account put any right into ${placed.resource.kind} ${name}`);
      }
    }
    const nested = nestedStack(placed);
    if (nested !== OPEN) this.nested.push(...(nested ? [nested] : []));
    else {
      this.notes.add(
        `${place}: an expression names its Stack, account or template, so that Stack's rights are left out`,
      );
    }
  }

  #addEntry(entry: InventoryEntry): void {
    const secret = entry.kubeconfigSecretRef?.name;
    if (secret !== undefined) return this.#grant(['get'], SECRETS, this.#setup.namespace, secret);
    const resource = this.#around.resource(entry);
    const retained = (entry.deletionPolicy ?? this.#stack.spec.deletionPolicy) === 'Retain';
    // A Namespace or CRD that is let go with a retained object in it is annotated first.
    const patches = isPatch(entry) ? entry.deletionPolicy !== 'Retain' : appliesNamespaceOrCrd(entry);
    const deletes = !isPatch(entry) && !retained;
    if (resource === undefined || !(patches || deletes)) return;
    const verbs = ['get', ...(patches ? ['patch'] : []), ...(deletes ? ['delete'] : [])];
    this.#grant(verbs, resource, entry.namespace, entry.name);
  }

  #widenForNewNamespaces(): void {
    for (const grant of this.grants) {
      if (!this.#newNamespaces.has(grant.namespace)) continue;
      this.notes.add(
        `it makes the namespace ${grant.namespace}, where no Role can exist before that, so its rights there reach every namespace: they are granted cluster-wide`,
      );
      grant.namespace = undefined;
    }
  }
}

function namespacesMadeBy(targets: StaticTarget[]): string[] {
  const makesNamespace = ({ member }: StaticTarget): boolean =>
    member.verb === 'apply' &&
    !member.options.adopt &&
    member.literalType !== undefined &&
    isNamespace(member.literalType);
  return targets
    .filter(makesNamespace)
    .map((target) => target.name)
    .filter((name) => typeof name === 'string');
}
