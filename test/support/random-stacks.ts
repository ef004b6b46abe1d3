import type { Live } from '../../tools/cluster/objects.ts';
import { Random } from '../../tools/soak/random.ts';
import { applies, appliesMap, appliesSecret, configMap, readsMap } from './members.ts';

/** Every secret value starts with this. */
export const SECRET_TEXT = 'made-up';

const NAMES = ['a', 'b', 'c'];
const PARTS = ['plain', 'each', 'frozen', 'secret', 'shared', 'theirs', 'patch', 'read', 'output', 'import'] as const;
type Part = (typeof PARTS)[number];

/**
 * Edits the Stacks `a`, `b` and `c` at random. Each may import from the one before it, and patch or read its object.
 * Only `a` and `b` compete for objects and fields, since a third would make the winner a matter of timing.
 */
export class RandomStacks {
  readonly #random: Random;
  readonly #stacks = new Map<string, Map<Part, Live>>();

  constructor(seed: string) {
    this.#random = new Random(`plan/${seed}`);
  }

  /** The next edit, of a Stack that is not `leaving`. Without a spec it is a deletion. */
  edit(leaving: string[]): { name: string; spec?: object } {
    const random = this.#random;
    const name = NAMES.find((other) => ![...leaving, ...this.#stacks.keys()].includes(other) && random.chance(70));
    const chosen = name ?? random.pick(NAMES.filter((other) => !leaving.includes(other)));
    const known = this.#stacks.get(chosen);
    if (known && random.chance(15)) {
      this.#stacks.delete(chosen);
      return { name: chosen };
    }
    const parts = known ?? new Map<Part, Live>();
    for (const part of random.some(PARTS, known ? 40 : 80)) {
      const always = part === 'plain' || part === 'output';
      parts.set(part, random.chance(always ? 90 : 65) ? this.#draw(part, chosen) : undefined);
    }
    this.#stacks.set(chosen, parts);
    return { name: chosen, spec: specOf(parts) };
  }

  #draw(part: Part, name: string): Live {
    const random = this.#random;
    const above = NAMES[NAMES.indexOf(name) - 1];
    const competes = name !== 'c';
    const digit = (): string => random.pick(['1', '2']);
    const value = (): string => random.pick(['1', '2', '${imported.?v.orValue("none")}']);
    const secret = (): string => random.pick([SECRET_TEXT + digit(), `\${imported.?s.orValue("${SECRET_TEXT}")}`]);
    const data = (): object => Object.fromEntries(['v', ...random.some(['w'], 50)].map((key) => [key, value()]));
    const when = random.chance(25) && { when: 'imported.?v.orValue("1") == "1"' };
    const options = { ...when, ...(random.chance(25) && { deletionPolicy: 'Retain' }) };
    const patch = (target: string, key: string): object => configMap(target, { [key]: digit() });
    switch (part) {
      case 'plain':
        return appliesMap(`${name}-plain`, data(), options);
      case 'each': {
        const forEach = random.some(['x', 'y', 'z'], 60);
        return appliesMap(`${name}-\${each.value}`, data(), { ...options, name: 'several', forEach });
      }
      case 'frozen':
        return applies({ ...configMap(`${name}-frozen`, data()), immutable: true }, { recreate: random.chance(85) });
      case 'secret':
        return appliesSecret(`${name}-secret`, { [random.pick(['p', 'q'])]: secret() }, options);
      case 'shared':
        return competes && appliesMap('shared', data(), { ...options, adopt: random.chance(60) });
      case 'theirs': {
        const forceConflicts = name === 'a' && random.chance(70);
        const key = random.pick(competes ? [name, 'both', 'own'] : [name]);
        return { name: 'theirs', ...when, forceConflicts, patch: patch('theirs', key) };
      }
      case 'patch':
        return (
          above && { name: 'above', ...when, patch: patch(`${above}-plain`, random.pick(['extra', 'extra', 'w'])) }
        );
      case 'read':
        return above && { ...readsMap(`${above}-x`, { optional: random.chance(80) }), name: 'seen' };
      case 'output':
        return { name, values: data(), ...(random.chance(60) && { secretValues: { s: secret() } }) };
      case 'import':
        return above && { name: above, as: 'up', optional: random.chance(30), waitForReady: random.chance(20) };
    }
  }
}

function specOf(parts: Map<Part, Live>): object {
  const listed = (...some: Part[]): Live[] => some.map((part) => parts.get(part)).filter(Boolean);
  const imports = listed('import');
  const imported = { name: 'imported', value: imports.length > 0 ? '${up == null ? {} : up}' : {} };
  const members = listed('plain', 'each', 'frozen', 'secret', 'shared', 'theirs', 'patch', 'read');
  return { imports, resources: [imported, ...members], outputs: listed('output') };
}
