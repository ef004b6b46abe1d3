import type { InventoryEntry } from '@stackwire/api';
import {
  groupKindOf,
  identityOf,
  refOf,
  type KubeObject,
  type ObjectRef,
  type Schema,
} from '@stackwire/api/kubernetes';
import { isProblem, type ListQuery, type Problem } from '@stackwire/engine';
import { Multimap } from '@stackwire/engine/graph';
import { matchesSelector, mergeOver } from '@stackwire/engine/manifest';
import { canonicalJson } from '@stackwire/expr/json';
import type { Change, Ground } from './ground.ts';

/** From the bottom up: what the files say, what is pruned, what is applied or published, what is patched. */
export const LEVELS = { file: 0, removal: 1, apply: 2, patch: 3 } as const;

/** One party's change to one object. */
export interface Layer {
  /** Tells it from the object's other layers. */
  id: string;
  level: number;
  change: Change;
  predicted: boolean;
  /** Of an `apply`: the entry that its Stack would record. */
  entry?: InventoryEntry;
  /** Of a `patch`, to lay it over the others. */
  patch?: { manifest: KubeObject; schema: Schema };
  /** Of an Output: its secret values, or that not even its keys are known. */
  content?: { secretValues: Record<string, string | null> } | 'unknown';
}

/** The collection that a `list` looks at. */
export function collectionOf(query: Pick<ObjectRef, 'apiVersion' | 'kind' | 'namespace'>): string {
  return `${groupKindOf(query)}/${query.namespace ?? ''}`;
}

/** The objects as they would be: the ground's, under the changes that a preview has come to so far. */
export class Layers {
  readonly #ground: Ground;
  readonly #onChange: (ref: ObjectRef) => void;
  readonly #layers = new Map<string, Layer[]>();
  readonly #collections = new Multimap<string>();
  readonly #predicted = new WeakSet<KubeObject>();

  constructor(ground: Ground, onChange: (ref: ObjectRef) => void) {
    this.#ground = ground;
    this.#onChange = onChange;
  }

  of(ref: ObjectRef): readonly Layer[] {
    return this.#layers.get(identityOf(ref)) ?? [];
  }

  isPredicted(object: KubeObject): boolean {
    return this.#predicted.has(object);
  }

  put(layer: Layer): void {
    const { ref, action, after } = layer.change;
    const earlier = this.of(ref).find(({ id }) => id === layer.id);
    const others = this.of(ref).filter((other) => other !== earlier);
    this.#layers.set(
      identityOf(ref),
      [...others, layer].sort((a, b) => a.level - b.level),
    );
    for (const scope of [ref, { ...ref, namespace: undefined }]) {
      this.#collections.add(collectionOf(scope), identityOf(ref));
    }
    if (layer.predicted && after) this.#predicted.add(after);
    const effect = ({ change, content }: Layer): string => canonicalJson([change.action, change.after, content]);
    if (earlier ? effect(earlier) !== effect(layer) : action !== 'unchanged') this.#onChange(ref);
  }

  withdraw({ id, change: { ref, action } }: Layer): void {
    this.#layers.set(
      identityOf(ref),
      this.of(ref).filter((layer) => layer.id !== id),
    );
    if (action !== 'unchanged') this.#onChange(ref);
  }

  /** Undefined where the ground shows through. Only layers `below` a level count. */
  peek(ref: ObjectRef, below = Infinity): KubeObject | null | undefined {
    return this.#top(this.of(ref).filter(({ level }) => level < below));
  }

  async read(ref: ObjectRef, below = Infinity): Promise<KubeObject | null | Problem> {
    const layered = this.peek(ref, below);
    return layered === undefined ? this.#ground.read(ref) : layered;
  }

  async list(query: ListQuery): Promise<KubeObject[] | Problem> {
    const found = await this.#ground.list(query);
    if (isProblem(found)) return found;
    const objects = new Map<string, KubeObject | null>(found.map((object) => [identityOf(refOf(object)), object]));
    for (const identity of this.#collections.get(collectionOf(query))) {
      const top = this.#top(this.#layers.get(identity) ?? []);
      if (top !== undefined) {
        objects.set(identity, top && matchesSelector(query.selector, top.metadata.labels ?? {}) ? top : null);
      }
    }
    return [...objects.values()].filter((object) => object !== null);
  }

  #top(layers: readonly Layer[]): KubeObject | null | undefined {
    let top: KubeObject | null | undefined;
    for (const { change, patch } of layers) {
      if (top === undefined || patch === undefined) top = change.after;
      else if (top !== null && change.action !== 'unchanged') {
        this.#predicted.add((top = mergeOver(top, patch.manifest, patch.schema)));
      }
    }
    return top;
  }
}
