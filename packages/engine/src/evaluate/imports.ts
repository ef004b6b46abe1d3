import { keyOf, OUTPUT_SECRET_TYPE, type Output } from '@stackwire/api';
import { Blocked, nullBecause, UNKNOWN, type Value } from '@stackwire/expr';
import type { Path } from '@stackwire/expr/json';
import { decodeData } from '../manifest/secret.ts';
import { dataValue, type Secrecy } from './lenses.ts';
import { EXCLUDED, isProblem, placeOf, Problem, READY, type Outcome, type Part } from './outcome.ts';
import type { Run } from './run.ts';
import type { WiredImport } from './wiring.ts';
import type { Imported, Unseen } from './world.ts';

export interface ImportResult extends Part {
  wired: WiredImport;
  /** An Output was there to take. False for an optional import that came out null. */
  resolved: boolean;
  variable: Value | Blocked;
}

export function isOutputReady(output: Output): boolean {
  return output.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

/** An Output's secret values, null where one is not UTF-8. Undefined if its Secret is not there or not meant for this. */
export function secretValuesOf({ output, secret }: Imported): Record<string, string | null> | undefined {
  const ref = output.spec.secretRef;
  if (ref === undefined) return {};
  if (secret?.['type'] !== OUTPUT_SECRET_TYPE) return undefined;
  const data = decodeData(secret);
  const keys = ref.keys ?? Object.keys(data);
  if (!keys.every((key) => Object.hasOwn(data, key))) return undefined;
  return Object.fromEntries(keys.map((key) => [key, data[key] ?? null]));
}

/** Asks for all the imports in one instant, and then takes them in one by one. */
export function resolveImports({ setup, world, lane }: Run): Promise<ImportResult[]> {
  return Promise.all(
    setup.imports.map(async (wired) => {
      const imported = wired.source ? await world.import(wired.source) : null;
      return lane.run(() => importResult(wired, imported, setup.namespace, world.preview));
    }),
  );
}

function importResult(
  wired: WiredImport,
  imported: Imported | null | Problem | Unseen,
  importer: string,
  preview: boolean,
): ImportResult {
  const { variable: name, source } = wired;
  const place = placeOf('import', name);
  const result = (outcome: Outcome, variable: Value | Blocked, resolved = false): ImportResult => ({
    name,
    outcome,
    wired,
    resolved,
    variable,
  });
  const held = (problem: Problem): ImportResult => result(problem.at(place), new Blocked(problem.at(place)));
  if (source === undefined) return result(EXCLUDED, nullBecause(`${place.label} is excluded by its when`));

  if (isProblem(imported)) return held(imported);
  if (imported === 'unseen') return result(READY, UNKNOWN, true);
  const output = keyOf({ metadata: source });
  const label = `Output ${output}`;
  const secrets = imported && secretValuesOf(imported);
  if (!imported || !secrets) {
    if (wired.optional) return result(EXCLUDED, nullBecause(`the optional ${place.label} is not available`));
    const foreign = source.remote === undefined && source.namespace !== importer;
    const why = imported
      ? `has a secretRef that names no Secret of type ${OUTPUT_SECRET_TYPE} with its keys`
      : foreign
        ? `does not exist or is not exported to ${importer}: its owner must publish it with that namespace in exportTo`
        : 'does not exist: check the Stack that publishes it';
    return held(new Problem('ImportUnavailable', `${label} ${why}`));
  }
  if (wired.waitForReady && !isOutputReady(imported.output)) {
    return held(
      new Problem(
        'ImportNotReady',
        `${label} is not Ready, and waitForReady is set: check the Stack that publishes it`,
      ),
    );
  }
  const secrecy = ([key]: Path): Secrecy => {
    if (key === undefined || !Object.hasOwn(secrets, key)) return undefined;
    return secrets[key] === null ? 'binary' : 'text';
  };
  const { values: open = {}, secretRef } = imported.output.spec;
  const values = secretRef === undefined ? open : { ...open, ...secrets };
  return result(READY, dataValue(values, { name: label, output, secrecy, preview }), true);
}
