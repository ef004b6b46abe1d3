import {
  ANY_KIND_SCHEMA,
  emptyManifest,
  isCrd,
  isSecret,
  refOf,
  refTo,
  STACKS,
  type KubeObject,
  type ObjectRef,
} from '@stackwire/api/kubernetes';
import { isProblem, kindOf, refusalOf, type Problem } from '@stackwire/engine';
import { foldStringData } from '@stackwire/engine/manifest';
import type { Change } from './change.ts';
import { afterDeletion } from './object.ts';
import type { Simulation } from './simulation.ts';
import { USER } from './unreadable.ts';

/** An object of the files, and what storing it would do or why it would be refused. */
export interface Placed {
  ref: ObjectRef;
  outcome: Change | Problem;
}

/** Stores the files' objects in the simulation. CRDs go first, since they tell which of the others have a namespace. */
export async function placeFiles(simulation: Simulation, files: KubeObject[], namespace: string): Promise<Placed[]> {
  const placed: Placed[][] = [];
  for (const objects of [files.filter(isCrd), files.filter((object) => !isCrd(object))]) {
    const admitted = await Promise.all(objects.map((object) => admit(simulation, object, namespace)));
    for (const { ref, outcome } of admitted) {
      if (!isProblem(outcome) && outcome.action !== 'unchanged') simulation.put(ref, outcome.after);
    }
    placed.push(admitted);
  }
  return placed.flat();
}

async function admit(simulation: Simulation, object: KubeObject, namespace: string): Promise<Placed> {
  const kind = await kindOf(simulation, object);
  if (isProblem(kind)) return { ref: refOf(object), outcome: kind };
  const { namespace: written, ...rest } = object.metadata;
  const metadata = (kind?.resource.namespaced ?? true) ? { ...rest, namespace: written || namespace } : rest;
  const whole = { ...object, metadata } as KubeObject;
  const schema = kind?.schema ?? ANY_KIND_SCHEMA;
  return {
    ref: refOf(whole),
    outcome: await simulation.source.admit(isSecret(whole) ? foldStringData(whole) : whole, schema),
  };
}

/** Deletes Stacks that the source has, unless admission would refuse. Someone who may only read still gets a plan. */
export function placeDeletions(simulation: Simulation, keys: string[]): Promise<Placed[]> {
  const place = async (key: string): Promise<Placed> => {
    const [ref, before] = [refTo(STACKS, key), simulation.stack(key) as KubeObject];
    const refusal = await simulation.source
      .dryRun(ref, (object) => object.delete(emptyManifest(ref)))
      .catch((error: unknown) => refusalOf(error, { who: USER, verb: 'delete', resource: STACKS, ...ref }));
    if (isProblem(refusal) && refusal.reason !== 'Forbidden') return { ref, outcome: refusal };
    simulation.put(ref, afterDeletion(before));
    return { ref, outcome: { action: 'delete', ref, before, after: null } };
  };
  return Promise.all(keys.map(place));
}
