// What the soak's users want of each Stack. The manifests and the model are both derived from this.
import { objectKey } from './history.ts';
import type { Random } from './random.ts';

export const NAMESPACES = ['north', 'east', 'west'];
/** Each names a ConfigMap that has a member of its own. */
export const SLOTS = ['a', 'b', 'c'];
/** Each names a ConfigMap of the `forEach` member, which the source lists. */
export const ITEMS = ['x', 'y', 'z'];
/** ConfigMaps in each namespace that belong to others. Stacks may patch a key of their own into the last. */
export const FOREIGN = { unmarked: 'unmarked', marked: 'marked', patched: 'patched' };
/** Every password starts with this. Its length is a multiple of three, so that its base64 is a prefix too. */
export const PLANTED = 'planted-pa55word-7Qx9';

export type Policy = 'Delete' | 'Retain';

/** The ways in which a Stack is made to fail or wait, with the reason that each should give. */
export const FLAWS = {
  sourceAbsent: 'WaitingForObject',
  fieldAbsent: 'WaitingForField',
  errorOnPassword: 'EvaluationFailed',
  passwordInConfigMap: 'SensitiveValue',
  passwordRefused: 'Rejected',
  wantsUnmarked: 'Conflict',
  wantsMarked: 'Conflict',
};

export type Flaw = keyof typeof FLAWS;

export interface Design {
  readonly name: string;
  readonly namespace: string;
  /** The Stacks that it may import, which all come before it, so there is no cycle. */
  readonly upstream: readonly Design[];
  state: 'absent' | 'live' | 'deleting';
  /** Counts the edits of its spec. */
  revision: number;
  imports: Map<Design, 'required' | 'optional'>;
  /** Its members' names change, and its objects' do not. */
  slots: Map<string, { member: string; policy: Policy }>;
  patches: boolean;
  publishes: boolean;
  exportTo: string[];
  flaw: Flaw | undefined;
  /** What its source ConfigMap holds. */
  source: { value: number; items: string[] };
  /** Counts the rotations of its password. */
  password: number;
}

export function randomDesigns(random: Random, count: number): Design[] {
  const designs: Design[] = [];
  for (let index = 0; index < count; index++) {
    const imported = random.shuffled(designs).slice(0, random.pick([0, 1, 1, 2, 3]));
    designs.push({
      name: `s${String(index).padStart(2, '0')}`,
      namespace: random.pick(NAMESPACES),
      upstream: [...designs],
      state: 'live',
      revision: 0,
      imports: new Map(imported.map((producer) => [producer, randomNeed(random)])),
      slots: new Map(random.some(SLOTS, 70).map((slot) => [slot, { member: slot, policy: randomPolicy(random) }])),
      patches: random.chance(50),
      publishes: true,
      exportTo: [...NAMESPACES],
      flaw: undefined,
      source: { value: 0, items: random.some(ITEMS, 60) },
      password: 0,
    });
  }
  return designs;
}

export const randomPolicy = (random: Random): Policy => (random.chance(30) ? 'Retain' : 'Delete');
export const randomNeed = (random: Random): 'required' | 'optional' => (random.chance(25) ? 'optional' : 'required');

export const passwordOf = (design: Design): string => `${PLANTED}${design.name}-${design.password}`;

/** The key of the Stack, its Output, or with a suffix one of the objects that are named after it. */
export function keyFor(design: Design, kind: string, suffix?: string): string {
  return objectKey(kind, design.namespace, suffix ? `${design.name}-${suffix}` : design.name);
}

/** Every object that the Stack could ever apply, with its policy if the design wants it now. */
export function membersOf(design: Design): Map<string, Policy | undefined> {
  const members = new Map<string, Policy | undefined>([[keyFor(design, 'Secret', 'copy'), 'Delete']]);
  for (const slot of SLOTS) members.set(keyFor(design, 'ConfigMap', slot), design.slots.get(slot)?.policy);
  for (const item of ITEMS) {
    members.set(keyFor(design, 'ConfigMap', item), design.source.items.includes(item) ? 'Delete' : undefined);
  }
  return members;
}

export function mayImport(importer: Design, producer: Design, exportTo: readonly string[]): boolean {
  return importer.namespace === producer.namespace || exportTo.includes(importer.namespace);
}
