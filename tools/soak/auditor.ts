import { FIELD_MANAGER, OUTPUT_SECRET_TYPE, STACK_MARK } from '@stackwire/api';
import { brokenInvariants } from '../cluster/invariants.ts';
import type { Live } from '../cluster/objects.ts';
import { type Design, FOREIGN, NAMESPACES, PLANTED } from './design.ts';
import type { Change, History } from './history.ts';
import type { Deletions } from './deletions.ts';
import { digestOf, secretOf } from './model.ts';
import { type Check, violation } from './violation.ts';

/** Judges each write as it happens: the checks that must hold at every instant. */
export class Auditor {
  readonly violations: string[] = [];
  readonly judged = { deletions: 0, outputs: 0, writes: 0 };
  readonly #history: History;
  readonly #deletions: Deletions;
  readonly #designs: Map<string, Design>;
  /** The digests that each Output has shown, by name. */
  readonly #shown = new Set<string>();
  /** The imports of each revision of each Stack. */
  readonly #imports = new Map<string, Live[]>();

  constructor(history: History, deletions: Deletions, designs: readonly Design[]) {
    this.#history = history;
    this.#deletions = deletions;
    this.#designs = new Map(designs.map((design) => [design.name, design]));
    history.onChange((change) => this.#judge(change));
  }

  checkForPassword(place: string, text: string): void {
    if (text.includes(PLANTED) || text.includes(btoa(PLANTED))) this.#report('secret', `it is in ${place}`);
  }

  #judge({ key, object, deleted, text }: Change): void {
    if (object.kind !== 'Secret') this.checkForPassword(key, text);
    if (!NAMESPACES.includes(object.metadata.namespace)) return;
    this.judged.writes++;
    if (deleted) this.#judgeDeletion(key, object);
    else if (object.kind === 'Stack') this.#judgeStack(key, object);
    else if (object.kind === 'Output') this.#judgeOutput(key, object);
    else if (isForeign(object) && isTouched(object)) this.#report('kept', `${key} is another's, and was written`);
  }

  #judgeDeletion(key: string, object: Live): void {
    if (object.kind === 'Stack' || object.kind === 'Event') return;
    this.judged.deletions++;
    const { name, namespace } = object.metadata;
    const pointsToIt = (output: Live): boolean =>
      output.metadata.namespace === namespace && output.spec.secretRef?.name === name;
    const objection =
      object.type === OUTPUT_SECRET_TYPE
        ? this.#history.all('Output').some(pointsToIt) && 'its Output points to it'
        : this.#deletions.objectionTo(key);
    if (objection) this.#report('kept', `${key} was deleted, though ${objection}`);
  }

  #judgeStack(key: string, stack: Live): void {
    const revision = stack.spec.outputs?.[0]?.values.revision;
    this.#imports.set(`${stack.metadata.name}@${revision}`, stack.spec.imports ?? []);
    for (const rule of brokenInvariants(stack)) this.#report('converged', `the status of ${key} breaks "${rule}"`);
  }

  #judgeOutput(key: string, output: Live): void {
    this.judged.outputs++;
    const { name } = output.metadata;
    const { revision, value, twin, inputs = [], digest } = output.spec.values ?? {};
    const imports = this.#imports.get(`${name}@${revision}`);
    const wasShown = ({ name: producer, optional }: Live, index: number): boolean =>
      this.#shown.has(`${producer}@${inputs[index]}`) || (optional && inputs[index] === 'none');
    const rules: Record<string, boolean> = {
      'its two values are of different versions of the source': twin === `twin-${value}`,
      'its source never had this value': Number(value) <= (this.#designs.get(name)?.source.value ?? -1),
      'its inputs are not what its imports showed': imports?.length === inputs.length && imports!.every(wasShown),
      'its digest is of other values': digest === digestOf(revision, value, inputs),
      'its Secret is missing, or of other values': Boolean(secretOf(this.#history, output)?.endsWith(`/${digest}`)),
    };
    for (const [breach, holds] of Object.entries(rules)) if (!holds) this.#report('whole', `${key}: ${breach}`);
    this.#shown.add(`${name}@${digest}`);
  }

  #report(check: Check, detail: string): void {
    this.violations.push(violation(check, detail));
  }
}

function isForeign({ metadata: { name } }: Live): boolean {
  return name in FOREIGN || /-(source|vault)$/.test(name);
}

/** A patch of a key of its own is all that a Stack may do to another's object. */
function isTouched({ metadata, data }: Live): boolean {
  if (metadata.name === FOREIGN.patched) return data?.theirs !== 'kept' || STACK_MARK in (metadata.annotations ?? {});
  return (metadata.managedFields ?? []).some(({ manager }: Live) => manager.startsWith(FIELD_MANAGER));
}
