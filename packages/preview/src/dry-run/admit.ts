import { GROUP, type Stack } from '@stackwire/api';
import {
  groupOf,
  hasCode,
  isStack,
  objectAt,
  pathOf,
  refOf,
  unlessForbidden,
  type KubeObject,
  type Schema,
} from '@stackwire/api/kubernetes';
import { foreignStack, isProblem, refusalOf, resourceOf, type Problem } from '@stackwire/engine';
import { asPredicted, mergeOver } from '@stackwire/engine/manifest';
import { sameJson, type JsonObject } from '@stackwire/expr/json';
import type { Client } from '@stackwire/kube';
import { changeOf, type Change } from '../change.ts';
import type { Source } from '../source.ts';
import { USER } from '../unreadable.ts';
import { asDryRun } from './as-dry-run.ts';

/** The file's top-level fields replace the live ones, but for the `spec` of other kinds, which the cluster adds to. */
export async function admitFile(
  client: Pick<Client, 'request'>,
  source: Source,
  object: KubeObject,
  schema: Schema,
): Promise<Change | Problem> {
  const found = await unlessForbidden(source.get(refOf(object)));
  const live = found ?? null;
  const ours = groupOf(object.apiVersion) === GROUP;
  const { name, namespace, labels, annotations } = object.metadata;
  const { status: _, ...body } = object;
  const given = Object.entries({ name, namespace, labels, annotations }).filter(([, value]) => value);
  const metadata = mergeOver(objectAt(live, 'metadata'), Object.fromEntries(given) as JsonObject, undefined);
  const merges = !ours && live?.['spec'];
  const spec = merges
    ? { spec: mergeOver(objectAt(live, 'spec'), objectAt(object, 'spec'), schema.properties?.['spec']) }
    : {};
  const expected = { ...live, ...body, ...spec, metadata } as KubeObject;
  const instanceRef = isStack(object) ? (object as Stack).spec.instanceRef : undefined;
  if (instanceRef) return keptForInstance(expected, live, instanceRef, found === undefined);
  const stored = ours ? await tryAdmission(client, source, expected, live) : asPredicted(expected);
  return isProblem(stored) ? stored : { ...changeOf(live, stored), unreadable: found === undefined };
}

/** The controller writes this Stack, so the user's admission has no say. It leaves the rest of the spec alone. */
function keptForInstance(
  wanted: KubeObject,
  live: KubeObject | null,
  instance: { apiVersion: string; kind: string },
  unreadable: boolean,
): Change | Problem {
  const spec = { ...objectAt(live, 'spec'), ...objectAt(wanted, 'spec') };
  return (
    (live && foreignStack(live as Stack, instance)) ?? {
      ...changeOf(live, unadmitted({ ...wanted, spec }, live)),
      unreadable,
    }
  );
}

/** The object as the API server would store it, were admission to let it. */
function unadmitted(object: KubeObject, live: KubeObject | null): KubeObject {
  const generation = (object.metadata.generation ?? 0) + Number(!sameJson(live?.['spec'], object['spec']));
  return { ...object, metadata: { ...object.metadata, generation } };
}

/** Asks admission about a Stack, template or Output. Someone who may only read still gets a plan. */
async function tryAdmission(
  client: Pick<Client, 'request'>,
  source: Source,
  object: KubeObject,
  live: KubeObject | null,
): Promise<KubeObject | Problem> {
  const resource = await resourceOf(source, object);
  if (resource === null || isProblem(resource)) return resource ?? object;
  const { namespace, name } = object.metadata;
  const verb = live ? 'update' : 'create';
  try {
    source.checkStorable(object);
    return await client.request(
      asDryRun({ verb, path: pathOf(resource, namespace, live ? name : undefined), body: object }),
    );
  } catch (error) {
    const refusal = refusalOf(error, { who: USER, verb, resource, namespace, name });
    const untried = refusal.reason === 'Forbidden' || refusal.reason === 'WaitingForObject' || hasCode(error, 409);
    return untried ? unadmitted(object, live) : refusal;
  }
}
