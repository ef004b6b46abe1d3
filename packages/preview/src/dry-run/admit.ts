import { GROUP } from '@stackwire/api';
import {
  groupOf,
  hasCode,
  objectAt,
  pathOf,
  refOf,
  unlessForbidden,
  type KubeObject,
  type Schema,
} from '@stackwire/api/kubernetes';
import { isProblem, refusalOf, resourceOf, type Problem } from '@stackwire/engine';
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
  const stored = ours ? await tryAdmission(client, source, expected, live) : asPredicted(expected);
  return isProblem(stored) ? stored : { ...changeOf(live, stored), unreadable: found === undefined };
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
  const { namespace, name, generation = 0 } = object.metadata;
  const verb = live ? 'update' : 'create';
  try {
    source.checkStorable(object);
    return await client.request(
      asDryRun({ verb, path: pathOf(resource, namespace, live ? name : undefined), body: object }),
    );
  } catch (error) {
    const refusal = refusalOf(error, { who: USER, verb, resource, namespace, name });
    const untried = refusal.reason === 'Forbidden' || refusal.reason === 'WaitingForObject' || hasCode(error, 409);
    const edited = Number(!sameJson(live?.['spec'], object['spec']));
    return untried ? { ...object, metadata: { ...object.metadata, generation: generation + edited } } : refusal;
  }
}
