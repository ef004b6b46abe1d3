import { SERVICE_ACCOUNTS, type KubeObject, type ObjectRef, type Resource } from '@stackwire/api/kubernetes';
import type { Unknown } from '@stackwire/expr/json';
import type { Backend, Cluster } from '../backend.ts';
import { CONTROLLER, forbidden, refusalOf, type Attempt } from '../status/refusal.ts';
import { isProblem, type Problem } from './outcome.ts';

/** A request that a Stack makes. */
type Access = Omit<Attempt, 'who' | 'remote'>;

/** Makes requests as the Stack's account, if there is one, or as the user of another cluster. A failure is a problem. */
export async function asAccount<T>(
  backend: Backend,
  cluster: Cluster,
  access: Access,
  work: () => Promise<T>,
): Promise<T | Problem> {
  const exists = cluster.remote || (await hasAccount(backend));
  if (exists === true) return attempt(backend, cluster, access, work);
  return exists === false ? lacksAccount({ ...access, who: cluster.who }) : exists;
}

/** Like `asAccount`, but the account need not exist any more. It listens for whatever would lift a refusal. */
export async function attempt<T>(
  backend: Backend,
  { who, remote }: Cluster,
  access: Access,
  work: () => Promise<T>,
): Promise<T | Problem> {
  const { namespace } = access;
  const result = await work().catch((error: unknown) => refusalOf(error, { ...access, who, remote }));
  if (remote || !isProblem(result)) return result;
  if (result.reason === 'Forbidden') for (const scope of ['', namespace ?? '']) backend.wakeOn(`rights/${scope}`);
  if (result.reason === 'WaitingForObject' && namespace !== undefined) backend.wakeOn(`namespace/${namespace}`);
  return result;
}

export function hasAccount(backend: Backend): Promise<boolean | Problem> {
  return backend
    .accountExists()
    .catch((error: unknown) => refusalOf(error, { who: CONTROLLER, verb: 'get', resource: SERVICE_ACCOUNTS }));
}

export function lacksAccount(attempted: Attempt): Problem {
  return forbidden(attempted, '', 'it does not exist: create it, or set serviceAccountName').with({ retry: false });
}

export function readObject(
  backend: Backend,
  cluster: Cluster,
  resource: Resource,
  ref: ObjectRef,
): Promise<KubeObject | null | Problem | Unknown> {
  const { namespace, name } = ref;
  return asAccount(backend, cluster, { verb: 'get', resource, namespace, name }, () => cluster.read(resource, ref));
}
