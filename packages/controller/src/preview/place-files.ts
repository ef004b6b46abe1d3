import { builtinSchema, isCrd, isSecret, refOf, type KubeObject, type ObjectRef } from '@stackwire/api/kubernetes';
import { isProblem, type Problem } from '@stackwire/engine';
import { foldStringData } from '@stackwire/engine/manifest';
import type { Change } from './ground.ts';
import { LEVELS } from './layers.ts';
import type { State } from './state.ts';

/** An object of the files, and what storing it would do or why it would be refused. */
export interface Placed {
  ref: ObjectRef;
  outcome: Change | Problem;
}

/** Makes the files' objects the lowest layer. CRDs go first, since they tell which of the others have a namespace. */
export async function placeFiles(state: State, files: KubeObject[], namespace: string): Promise<Placed[]> {
  const placed: Placed[][] = [];
  for (const objects of [files.filter(isCrd), files.filter((object) => !isCrd(object))]) {
    const admitted = await Promise.all(objects.map((object) => admit(state, object, namespace)));
    placed.push(
      admitted.map(({ ref, result }) => {
        if (!isProblem(result)) state.layers.put({ id: '', level: LEVELS.file, ...result });
        return { ref, outcome: isProblem(result) ? result : result.change };
      }),
    );
  }
  return placed.flat();
}

async function admit(
  state: State,
  object: KubeObject,
  namespace: string,
): Promise<{ ref: ObjectRef; result: Awaited<ReturnType<State['ground']['admit']>> }> {
  const served = await state.kind(object.apiVersion, object.kind);
  if (isProblem(served)) return { ref: refOf(object), result: served };
  const kind = served ?? { namespaced: true, schema: builtinSchema(object), custom: true };
  const { namespace: written, ...rest } = object.metadata;
  const metadata = kind.namespaced ? { ...rest, namespace: written || namespace } : rest;
  const whole = { ...object, metadata } as KubeObject;
  return { ref: refOf(whole), result: await state.ground.admit(isSecret(whole) ? foldStringData(whole) : whole, kind) };
}
