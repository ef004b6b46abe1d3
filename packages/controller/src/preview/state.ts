import { keyOf, type Output, type Stack } from '@stackwire/api';
import {
  isCrd,
  kindsOfCrd,
  markOf,
  NAMESPACES,
  OUTPUTS,
  STACKS,
  type CustomKind,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import { hasApplied, isProblem, type ClusterFacts, type Kind, type Problem } from '@stackwire/engine';
import { Graph, Multimap, namespaceLabelsOf, publisherOf } from '@stackwire/engine/graph';
import type { Ground } from './ground.ts';
import { Layers, LEVELS } from './layers.ts';

/** The object of a well-known kind that a `namespace/name`, or a bare name, stands for. */
export function refTo({ apiVersion, kind }: Resource, key: string): ObjectRef {
  const [name = '', namespace] = key.split('/').reverse();
  return { apiVersion, kind, namespace, name };
}

/** The cluster as it would be, which all the Stacks of a preview share. */
export class State {
  readonly ground: Ground;
  readonly layers: Layers;
  readonly graph: Graph;
  readonly #published = new Multimap<string>();
  /** The kinds of the CRDs that would be there, by CRD. */
  readonly #defined = new Map<string, CustomKind[]>();

  constructor(ground: Ground, onChange: (ref: ObjectRef) => void) {
    this.ground = ground;
    this.layers = new Layers(ground, (ref) => {
      if (isCrd(ref)) this.#define(ref);
      onChange(ref);
    });
    this.graph = new Graph({
      output: (key) => this.output(key),
      namespaceLabels: (name) => this.namespaceLabels(name),
      parentOf: (key) => this.#parentOf(key),
    });
    for (const output of ground.outputs.values()) this.#published.add(publisherOf(output) ?? '', keyOf(output));
  }

  output(key: string, below?: number): Output | undefined {
    const layered = this.layers.peek(refTo(OUTPUTS, key), below) as Output | null | undefined;
    return layered === undefined ? this.ground.outputs.get(key) : (layered ?? undefined);
  }

  /** The Outputs that a Stack has in the cluster now, and that no other would take over. */
  publishedBy(stack: string): Output[] {
    return [...this.#published.get(stack)]
      .filter((key) => (this.graph.producer(key)?.key ?? stack) === stack)
      .flatMap((key) => this.ground.outputs.get(key) ?? []);
  }

  namespaceLabels(name: string): Record<string, string> | undefined {
    const namespace = this.layers.peek(refTo(NAMESPACES, name));
    return namespace ? namespaceLabelsOf(name, namespace) : this.ground.namespaceLabels(name);
  }

  /** The Stack that would have applied an object, with as much of its inventory as shows that. */
  holderOf(ref: ObjectRef, mark: string | undefined): Stack | undefined {
    const layers = this.layers.of(ref);
    const entry = layers.find(({ level }) => level === LEVELS.apply)?.entry;
    if (entry !== undefined) return { status: { inventory: [entry] } } as Stack;
    const leaving = layers.some(({ change }) => change.action === 'retain' || change.action === 'delete');
    return leaving ? undefined : this.ground.stacks.get(mark ?? '');
  }

  async kind(apiVersion: string, kind: string): Promise<Kind | null | Problem> {
    const defined = this.#definedKind(apiVersion, kind);
    return defined ? { ...defined, custom: true } : this.ground.kind(apiVersion, kind);
  }

  async cluster(): Promise<ClusterFacts | Problem> {
    const facts = await this.ground.cluster();
    if (isProblem(facts)) return facts;
    const defined = [...this.#defined.values()].flat().map(({ apiVersion }) => apiVersion);
    return {
      version: facts.version,
      apiVersions: () => [...new Set([...facts.apiVersions(), ...defined])].sort(),
      has: (apiVersion, kind) => this.#definedKind(apiVersion, kind) !== undefined || facts.has(apiVersion, kind),
    };
  }

  #definedKind(apiVersion: string, kind: string): CustomKind | undefined {
    return this.#defined
      .values()
      .flatMap((kinds) => kinds)
      .find((defined) => defined.kind === kind && defined.apiVersion === apiVersion);
  }

  #define(ref: ObjectRef): void {
    const crd = this.layers.peek(ref);
    this.#defined.set(ref.name, crd ? kindsOfCrd(crd) : []);
  }

  #parentOf(key: string): string | undefined {
    const ref = refTo(STACKS, key);
    const stack = this.layers.peek(ref) ?? this.ground.stacks.get(key);
    const mark = stack && markOf(stack);
    const applier = this.layers.of(ref).some(({ entry }) => entry !== undefined);
    return applier || hasApplied(this.ground.stacks.get(mark ?? ''), ref) ? mark : undefined;
  }
}
