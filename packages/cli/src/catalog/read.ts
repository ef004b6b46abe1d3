import { API_VERSION, isObjectName, type Catalog, type StackTemplate } from '@stackwire/api';
import { CATALOGS, hasCode, TEMPLATES, unlessForbidden } from '@stackwire/api/kubernetes';
import { isNotAuthorized } from '@stackwire/engine';
import { backoffMs, listAll, pause, type Client } from '@stackwire/kube';
import { filledCatalog } from '@stackwire/preview';
import { Failure, NO } from '../failure.ts';
import { send, refused } from '../write.ts';

const NAME = 'default';
const MOST_WAIT_MS = 30_000;

/** A Catalog of the namespace, once the controller has filled it. Where there is none, it makes one. */
export async function catalogOf(client: Client, namespace: string): Promise<Catalog> {
  const subject = { resource: CATALOGS, namespace };
  const deadline = Date.now() + MOST_WAIT_MS;
  for (let attempt = 0; Date.now() < deadline; attempt++) {
    const catalogs = await listAll<Catalog>(client, subject).catch(refused({ verb: 'list', ...subject }));
    const filled = filledCatalog(catalogs);
    if (filled) return filled;
    if (catalogs.length === 0) await create(client, namespace);
    await pause(backoffMs(attempt, 50, 500));
  }
  throw new Failure(
    `the Catalog of namespace ${namespace} is still empty after ${MOST_WAIT_MS / 1000}s: is the controller running?`,
    NO,
  );
}

async function create(client: Client, namespace: string): Promise<void> {
  const catalog: Catalog = { apiVersion: API_VERSION, kind: 'Catalog', metadata: { namespace, name: NAME } };
  await send(client, CATALOGS, 'create', catalog).catch((error: unknown) => {
    if (isNotAuthorized(error)) {
      throw new Failure(
        `namespace ${namespace} has no Catalog, and you may not create one: ask someone with edit there to run stackwire catalog once`,
        NO,
      );
    }
    if (!hasCode(error, 409)) refused({ verb: 'create', resource: CATALOGS, namespace, name: NAME })(error);
  });
}

/** Someone who may not list templates may still read some by name, and the API server tells which. */
export async function readableTemplates(client: Client, namespace: string): Promise<StackTemplate[]> {
  const all = await unlessForbidden(listAll<StackTemplate>(client, { resource: TEMPLATES }));
  if (all) return all;
  const review = await unlessForbidden(
    client.request<{ status: { resourceRules?: Record<string, string[] | undefined>[] } }>({
      verb: 'create',
      path: '/apis/authorization.k8s.io/v1/selfsubjectrulesreviews',
      body: { spec: { namespace } },
    }),
  );
  const names = (review?.status.resourceRules ?? [])
    .filter(({ resources }) => resources?.some((resource) => resource === TEMPLATES.plural || resource === '*'))
    .flatMap(({ resourceNames }) => resourceNames ?? [])
    .filter((name) => isObjectName(name));
  const found = await Promise.all(
    [...new Set(names)].sort().map((name) => unlessForbidden(client.get<StackTemplate>(TEMPLATES, undefined, name))),
  );
  return found.flatMap((template) => template ?? []);
}
