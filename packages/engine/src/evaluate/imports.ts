import { keyIn, keyOf, OUTPUT_SECRET_TYPE, type Output } from '@stackwire/api';
import { objectAt, OUTPUTS, refTo, SECRETS, type Resource } from '@stackwire/api/kubernetes';
import { Blocked, nullBecause, UNKNOWN, type Value } from '@stackwire/expr';
import { sameJson, Unknown, type JsonObject, type Path } from '@stackwire/expr/json';
import type { Backend, Cluster } from '../backend.ts';
import { compileContract } from '../compile/contract.ts';
import type { SecretTexts } from '../manifest/secret.ts';
import { bytesOfValues, isAbridgedOutput } from '../outputs/abridge.ts';
import { isOutputReady, secretValuesOf, type Imported } from '../outputs/imported.ts';
import { importerOf, serve } from '../outputs/serve.ts';
import type { Placement } from '../rollout/placement.ts';
import { CONTROLLER, refusalOf } from '../status/refusal.ts';
import { readObject } from './access.ts';
import { Intake } from './intake.ts';
import { resourceOf } from './kinds.ts';
import { dataValue, type Secrecy } from './lenses.ts';
import { EXCLUDED, isProblem, placeOf, Problem, READY, type Outcome, type Part } from './outcome.ts';
import { Lane } from './pace.ts';
import type { Setup } from './setup.ts';
import type { ImportSource, WiredImport } from './wiring.ts';

export interface ImportResult extends Part, Placement {
  wired: WiredImport;
  /** An Output was there to take. False for an optional import that came out null. */
  resolved: boolean;
  /** The Output's contract. */
  keys?: JsonObject | undefined;
  variable: Value | Blocked;
  /** The memory of its values. */
  bytes?: number;
}

type Fetched = Imported | null | Problem | Unknown;

/** Asks for all the imports in one instant, and then takes them in one by one. */
export function resolveImports(setup: Setup, backend: Backend): Promise<ImportResult[]> {
  const lane = new Lane(backend.share);
  const intake = new Intake(backend.share);
  return Promise.all(
    setup.imports.map(async (wired) => {
      const imported = wired.source ? await fetchImport(wired.source, setup, backend, intake) : null;
      const result = await lane.run(() => importResult(wired, imported, setup.namespace));
      return { ...result, bytes: imported && 'output' in imported ? bytesOfValues(imported.output) : 0 };
    }),
  );
}

/** Null if the Output is missing, or not exported to the importer's namespace. */
async function fetchImport(source: ImportSource, setup: Setup, backend: Backend, intake: Intake): Promise<Fetched> {
  const importer = setup.namespace;
  const { namespace, remote } = source;
  const key = keyOf({ metadata: source });
  const cluster = remote ? await backend.remote(remote) : backend.local;
  if (isProblem(cluster) || cluster instanceof Unknown) return cluster;
  const { cache } = backend;
  const latest = (): Output | null | Promise<Output | null | Problem | Unknown> =>
    remote ? readOutput(backend, cluster, key) : (cache.graph.permits(key, importer) && cache.output(key)) || null;
  const seen = await latest();
  if (seen === null || isProblem(seen) || seen instanceof Unknown) return seen;
  const found =
    intake.takeBytes(bytesOfValues(seen)) ??
    (isAbridgedOutput(seen) ? await asController(OUTPUTS, namespace, backend.wholeOutput?.(seen)) : seen);
  if (found === undefined || isProblem(found)) return found ?? null;
  const served = serve(found, remote ? undefined : importerOf(setup, cache.graph));
  if (served === undefined) return { output: found, secret: null, withheld: true };
  const { revision, behind, values, secretRef } = served;
  const placement = { revision, behind };
  const output = { ...found, spec: { values, secretRef, keys: found.spec.keys } };
  if (secretRef === undefined) return { output, placement, secret: null };
  // Across namespaces, exportTo is the consent. Anywhere else the reader needs the right to the Secret itself.
  const secret =
    !remote && namespace !== importer
      ? await asController(SECRETS, namespace, backend.secretOf(output))
      : await readObject(backend, cluster, SECRETS, refTo(SECRETS, keyIn(namespace, secretRef.name)));
  if (isProblem(secret)) return secret;
  if (secret !== null) return intake.take([secret]) ?? { output, placement, secret };
  // The Output may have moved on to a new Secret since it was read.
  return sameJson(await latest(), seen) ? { output, placement, secret } : fetchImport(source, setup, backend, intake);
}

/** What is too large for the controller's cache takes a request, which may fail. */
async function asController<T>(resource: Resource, namespace: string, reply: T): Promise<Awaited<T> | Problem> {
  try {
    return await reply;
  } catch (error) {
    return refusalOf(error, { who: CONTROLLER, verb: 'get', resource, namespace });
  }
}

async function readOutput(backend: Backend, cluster: Cluster, key: string): Promise<Output | null | Problem | Unknown> {
  const resource = await resourceOf(cluster, OUTPUTS);
  if (resource === null || isProblem(resource)) return resource;
  return (await readObject(backend, cluster, resource, refTo(OUTPUTS, key))) as Output | null | Problem | Unknown;
}

/** A Secret that is edited in place leaves no last good value to serve, so the importer waits with what it has. */
function wasEditedToBreak({ output, secret }: Imported, secrets: SecretTexts): boolean {
  const { keys } = output.spec;
  if (keys === undefined || secret === null || secret instanceof Unknown || secret['immutable'] === true) return false;
  return compileContract(keys).checkPresent(secrets) !== undefined;
}

function importResult(wired: WiredImport, imported: Fetched, importer: string): ImportResult {
  const { variable: name, source } = wired;
  const place = placeOf('import', name);
  const result = (outcome: Outcome, variable: Value | Blocked, resolved = false): ImportResult => ({
    name,
    outcome,
    wired,
    resolved,
    ...(imported && 'output' in imported && { ...imported.placement, keys: imported.output.spec.keys }),
    variable,
  });
  const held = (problem: Problem): ImportResult => result(problem.at(place), new Blocked(problem.at(place)));
  if (source === undefined) return result(EXCLUDED, nullBecause(`${place.label} is excluded by its when`));

  if (isProblem(imported)) return held(imported);
  if (imported instanceof Unknown) return result(READY, UNKNOWN, true);
  const output = keyOf({ metadata: source });
  const label = `Output ${output}`;
  const secrets = imported && !imported.withheld && secretValuesOf(imported);
  if (!imported || !secrets) {
    if (wired.optional) return result(EXCLUDED, nullBecause(`the optional ${place.label} is not available`));
    const foreign = source.remote === undefined && source.namespace !== importer;
    const why = imported?.withheld
      ? 'has no values yet that keep to its keys: its owner must mend it'
      : imported
        ? `has a secretRef that names no Secret of type ${OUTPUT_SECRET_TYPE} with its keys`
        : foreign
          ? `does not exist or is not exported to ${importer}: its owner must publish it with that namespace in exportTo`
          : 'does not exist: check the Stack that publishes it';
    return held(new Problem('ImportUnavailable', `${label} ${why}`));
  }
  if (wasEditedToBreak(imported, secrets)) {
    return held(
      new Problem('ImportUnavailable', `${label} has a secret value that breaks its keys: its owner must mend it`),
    );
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
  const { spec } = imported.output;
  const values = spec.secretRef ? { ...objectAt(spec, 'values'), ...secrets } : objectAt(spec, 'values');
  return result(READY, dataValue(values, { name: label, output, secrecy }), true);
}
