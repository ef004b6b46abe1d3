import { keyOf, type Output } from '@stackwire/api';
import { dig, objectAt } from '@stackwire/api/kubernetes';
import { keyUsageOf, type KeyUsage } from '@stackwire/engine/analyze';
import { compileContract, hint, markersOf } from '@stackwire/engine/compile';
import { nameSome } from '@stackwire/engine/manifest';
import { isJsonObject, Unknown, type Path } from '@stackwire/expr/json';
import { complain } from '../terminal.ts';
import type { Fault } from './finding.ts';
import { secretKeysOf, type Offer, type Offers } from './offers.ts';
import { pathOfPart, type Wired } from './wiring.ts';

type Verdict = Pick<Fault, 'message' | 'warning'>;

/** What is wrong with selecting this key. */
export type KeyJudge = (key: string) => Verdict[];

interface Import {
  /** Where to report what has no place in an expression of the Stack's own. */
  path: Path;
  verdicts: Map<string, Verdict>;
}

/** What is wrong with the keys that one Stack selects from its imports. */
export class ImportedKeys {
  readonly #imports: ReadonlyMap<string, Import>;
  readonly #placed = new Set<Verdict>();

  constructor(imports: ReadonlyMap<string, Import>) {
    this.#imports = imports;
  }

  judgeOf(variable: string): KeyJudge {
    return (key) => {
      const verdict = this.#imports.get(variable)?.verdicts.get(key);
      if (verdict) this.#placed.add(verdict);
      return verdict ? [verdict] : [];
    };
  }

  /** The faults that no judge was asked for, such as those in the Stack's template. */
  unplaced(): Fault[] {
    return [...this.#imports.values()].flatMap(({ path, verdicts }) =>
      [...verdicts.values()].filter((verdict) => !this.#placed.has(verdict)).map((verdict) => ({ ...verdict, path })),
    );
  }
}

/** By Stack. */
export async function importedKeys(stacks: Wired[], offers: Offers): Promise<Map<unknown, ImportedKeys>> {
  const found = new Map<unknown, ImportedKeys>();
  const warnings = new Set<string>();
  for (const { stack, setup } of stacks) {
    const { program } = setup;
    const imports = new Map<string, Import>();
    for (const { variable, source, optional } of setup.imports) {
      if (program === undefined || source === undefined || source.remote) continue;
      const output = keyOf({ metadata: source });
      const offer = await offers.find(output, setup.namespace);
      if (typeof offer === 'string' && !optional) warnings.add(offer);
      if (typeof offer !== 'object') continue;
      const index = program.imports.findIndex((other) => other.variable === variable);
      const verdicts = verdictsOn(output, offer, keyUsageOf(program, [variable]));
      imports.set(variable, { path: pathOfPart(stack, 'imports', index), verdicts });
    }
    found.set(stack, new ImportedKeys(imports));
  }
  for (const warning of warnings) complain(warning, 'warning');
  return found;
}

/** A key that the Stack tests for anywhere may well be absent. */
function verdictsOn(
  output: string,
  { keys, names, open }: Offer,
  { selected, tested }: KeyUsage,
): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  for (const key of selected) {
    const { removed, deprecated } = markersOf(keys, key);
    const subject = `the key ${JSON.stringify(key)}`;
    if (names.has(key)) {
      if (deprecated) {
        verdicts.set(key, { warning: true, message: `${subject} of Output ${output} is deprecated: ${deprecated}` });
      }
    } else if (!tested.has(key)) {
      const near = hint(key, names);
      const advice = near || (names.size > 0 ? `; it has: ${nameSome([...names])}` : '');
      if (removed) verdicts.set(key, { message: `${subject} was removed from Output ${output}${advice}` });
      else if (!open) verdicts.set(key, { message: `${subject} is not in Output ${output}${advice}` });
      else if (near) {
        verdicts.set(key, { warning: true, message: `${subject} is not among the keys of Output ${output}${near}` });
      }
    }
  }
  return verdicts;
}

/** What the controller would hold against a hand-written Output. Its secret values are not looked at. */
export function contractFaults(output: Output): Fault[] {
  const keys = dig(output, 'spec', 'keys');
  if (!isJsonObject(keys)) return [];
  const contract = compileContract(keys);
  const { faults } = contract;
  if (faults.length > 0) return faults.map(({ path, message }) => ({ path: ['spec', ...path], message }));
  const unknown = Object.fromEntries(secretKeysOf(output).map((key) => [key, new Unknown()]));
  const broken = contract.check({ ...objectAt(output, 'spec', 'values'), ...unknown });
  return broken === undefined ? [] : [{ path: ['spec', 'values'], message: broken }];
}
