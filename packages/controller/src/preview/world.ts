import { keyIn, OUTPUT_SECRET_TYPE, type Output, type SecretKeyRef, type Stack } from '@stackwire/api';
import {
  builtinSchema,
  describeRef,
  identityOf,
  markOf,
  NAMESPACES,
  OUTPUTS,
  refOf,
  SECRETS,
  type KubeObject,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import {
  claimOf,
  entryOf,
  isProblem,
  nestingLimit,
  nothingToPatch,
  ownershipConflict,
  type ClusterFacts,
  type Imported,
  type ImportSource,
  type Kind,
  type ListQuery,
  type Problem,
  type Setup,
  type Unseen,
  type World,
  type Write,
  type Written,
} from '@stackwire/engine';
import { isPublishedBy, publisherOf } from '@stackwire/engine/graph';
import { encodeData } from '@stackwire/engine/manifest';
import { UNKNOWN_TEXT } from '@stackwire/expr';
import type { Actor, Change } from './ground.ts';
import { collectionOf, LEVELS, type Layer } from './layers.ts';
import { refTo, type State } from './state.ts';

/** What a pass listens for when it depends on which kinds there are. */
export const KINDS = 'kinds';

/** Something that the Stack's account would have to be allowed. */
export interface Use {
  verb: string;
  ref: Omit<ObjectRef, 'name'> & { name?: string };
}

export interface MemberChange extends Change {
  member: string;
  /** Absent for what is pruned. */
  write?: Write;
}

/** The World of one pass over one Stack in a preview. What it writes becomes layers. */
export class PreviewWorld implements World, Actor {
  readonly preview = true;
  readonly stack: Stack;
  readonly setup: Setup;
  readonly state: State;
  readonly layers: Layer[] = [];
  readonly changes = new Map<Write, MemberChange>();
  readonly uses: Use[] = [];
  readonly notes = new Set<string>();
  /** Has the Stack run again if the object or the collection changes. */
  readonly listen: (subject: string) => void;

  constructor(state: State, stack: Stack, setup: Setup, listen: (subject: string) => void) {
    this.state = state;
    this.stack = stack;
    this.setup = setup;
    this.listen = listen;
  }

  note(text: string): void {
    this.notes.add(text);
  }

  lay(layer: Omit<Layer, 'id'>, claim = identityOf(layer.change.ref)): void {
    const laid = { ...layer, id: `${this.setup.key}/${claim}` };
    this.layers.push(laid);
    this.state.layers.put(laid);
  }

  isPredicted(object: KubeObject): boolean {
    return this.state.layers.isPredicted(object);
  }

  hasOutput(name: string): boolean {
    const output = this.state.output(keyIn(this.setup.namespace, name), LEVELS.removal);
    return isPublishedBy(output, this.setup.key);
  }

  cluster(): Promise<ClusterFacts | Problem> {
    this.listen(KINDS);
    return this.state.cluster();
  }

  async kind(apiVersion: string, kind: string, remote?: SecretKeyRef): Promise<Kind | null | Problem> {
    if (this.#isOutOfReach(remote)) {
      return { namespaced: true, schema: builtinSchema({ apiVersion, kind }), custom: false };
    }
    this.listen(KINDS);
    return this.state.kind(apiVersion, kind);
  }

  async read(ref: ObjectRef, remote?: SecretKeyRef): Promise<KubeObject | null | Problem | Unseen> {
    if (this.#isOutOfReach(remote)) return 'unseen';
    this.uses.push({ verb: 'get', ref });
    return this.look(ref);
  }

  async list(query: ListQuery, remote?: SecretKeyRef): Promise<KubeObject[] | Problem | Unseen> {
    if (this.#isOutOfReach(remote)) return 'unseen';
    this.uses.push({ verb: 'list', ref: query });
    this.listen(collectionOf(query));
    return this.#unlessForbidden(await this.state.layers.list(query));
  }

  async look(ref: ObjectRef, below?: number): Promise<KubeObject | null | Problem | Unseen> {
    if (below === undefined || below > LEVELS.apply) this.listen(identityOf(ref));
    return this.#unlessForbidden(await this.state.layers.read(ref, below));
  }

  async import({ namespace, name, remote }: ImportSource): Promise<Imported | null | Problem | Unseen> {
    if (this.#isOutOfReach(remote)) return 'unseen';
    const key = keyIn(namespace, name);
    const found = await this.look(refTo(OUTPUTS, key));
    if (found === null || found === 'unseen' || isProblem(found)) return found;
    const output = found as unknown as Output;
    const consent = remote ? true : this.#consent(key, output);
    if (consent !== true) return consent;
    const content = this.state.layers.of(refOf(found)).findLast((layer) => layer.content)?.content;
    if (content === 'unknown') return 'unseen';
    const { secretRef } = output.spec;
    if (secretRef && !remote && namespace === this.setup.namespace) {
      this.uses.push({ verb: 'get', ref: refTo(SECRETS, keyIn(namespace, secretRef.name)) });
    }
    const secret = content ? secretWith(content.secretValues) : await this.secretOf(output);
    if (isProblem(secret)) return secret;
    // The controller marks an Output that was written by hand Ready.
    const status = publisherOf(output) ? output.status : { conditions: [{ type: 'Ready', status: 'True' as const }] };
    return { output: { ...output, status }, secret };
  }

  /** If the Secret may not be read, one with the Output's keys and unknown values. */
  async secretOf({ metadata, spec: { secretRef } }: Output): Promise<KubeObject | null | Problem> {
    if (secretRef === undefined) return null;
    const secret = await this.look(refTo(SECRETS, keyIn(metadata.namespace, secretRef.name)));
    const unknown = secret === 'unseen' || secretRef.name === UNKNOWN_TEXT;
    return unknown ? secretWith(Object.fromEntries((secretRef.keys ?? []).map((key) => [key, UNKNOWN_TEXT]))) : secret;
  }

  async apply(write: Write): Promise<Written | Problem> {
    const ref = refOf(write.manifest);
    const current =
      nestingLimit(this.state.graph, this.setup.key, write.manifest) ?? (await this.look(ref, LEVELS.apply));
    if (isProblem(current)) return current;
    const change = this.#rivalry(write) ?? (await this.#change(write, current));
    // Another Stack may yet let the object go.
    if (isProblem(change)) this.listen(identityOf(ref));
    return isProblem(change) ? change : (this.#rivalry(write) ?? this.#record(write, change));
  }

  async patch(write: Write): Promise<Written | Problem> {
    const current = await this.look(refOf(write.manifest), LEVELS.patch);
    if (current === null || isProblem(current)) return current ?? nothingToPatch(refOf(write.manifest));
    const change = await this.#change(write, current);
    return isProblem(change) ? change : this.#record(write, change);
  }

  /** Another Stack of this preview has applied the object first. */
  #rivalry({ manifest, options }: Write): Problem | undefined {
    const ref = refOf(manifest);
    const rival = this.state.layers.of(ref).find(({ entry }) => entry !== undefined)?.change.after;
    return rival
      ? ownershipConflict(rival, this.setup.key, options.adopt, this.state.holderOf(ref, undefined))
      : undefined;
  }

  async #change(write: Write, found: KubeObject | null | Unseen): Promise<Change | Problem> {
    const ref = refOf(write.manifest);
    const current = found === 'unseen' ? null : found;
    const marked = current ? this.state.holderOf(ref, markOf(current)) : undefined;
    const namespace = refTo(NAMESPACES, ref.namespace ?? '');
    const namespaceComing = Boolean(this.state.layers.peek(namespace));
    const change = await this.state.ground.write({ actor: this, write, current, marked, namespaceComing });
    if (isProblem(change)) this.listen(identityOf(namespace));
    return found === 'unseen' && !isProblem(change) ? { ...change, action: 'update' } : change;
  }

  #record(write: Write, change: Change): Written {
    const { verb, member, manifest, schema } = write;
    const predicted = change.action !== 'unchanged' || this.isPredicted(change.after ?? manifest);
    const extra =
      verb === 'patch' ? { patch: { manifest, schema } } : { entry: entryOf(write, this.stack, this.setup.key) };
    this.lay(
      { level: LEVELS[verb], change, predicted, ...extra },
      claimOf(change.ref, verb === 'patch' ? member : undefined),
    );
    this.changes.set(write, { ...change, member, write });
    return { object: change.after ?? manifest, predicted };
  }

  #consent(key: string, output: Output): true | null {
    const { namespace } = this.setup;
    this.listen(identityOf(refTo(NAMESPACES, namespace)));
    if (this.state.graph.permits(key, namespace)) return true;
    if (output.spec.exportTo?.namespaceSelector === undefined || this.state.namespaceLabels(namespace)) return null;
    this.note(
      `you may not read the labels of namespace ${namespace}, so ${describeRef(refOf(output))} is taken to be exported to it`,
    );
    return true;
  }

  /** The user's rights are not the Stack's, so what the user may not see is unknown rather than refused. */
  #unlessForbidden<T>(result: T | Problem): T | Problem | Unseen {
    if (!isProblem(result) || result.reason !== 'Forbidden') return result;
    this.note(result.fact);
    return 'unseen';
  }

  /** A kubeconfig in the cluster could name any address, and the user's machine is not the one that should call it. */
  #isOutOfReach(remote: SecretKeyRef | undefined): boolean {
    if (remote === undefined || this.state.ground.standsForRemotes) return false;
    this.note(`other clusters are not read, so what comes through Secret ${remote.name} is unknown`);
    return true;
  }
}

function secretWith(values: Record<string, string | null>): KubeObject {
  const { apiVersion, kind } = SECRETS;
  return { apiVersion, kind, metadata: { name: UNKNOWN_TEXT }, type: OUTPUT_SECRET_TYPE, data: encodeData(values) };
}
