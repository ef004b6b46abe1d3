import { ApiError, SERVICE_ACCOUNTS, STACKS } from '@stackwire/api/kubernetes';
import type { Client } from '@stackwire/kube';
import { adviceOnRights, type Remedies } from '../topology/advice.ts';
import type { Cause, StackView } from '../topology/view.ts';
import { isAllowed, type Right } from './review.ts';

const RBAC = 'rbac.authorization.k8s.io/v1';
/** Each costs a few requests. The rest keep the advice that holds for any user. */
const MOST_STACKS_ASKED_ABOUT = 20;
const REFUSAL = / may not (\w+) ([\w-]+)(?:\.(\S+))? (?:in namespace ([a-z\d-]+)|across the cluster)/;

/** Asks the API server what the user may do about rights that a Stack's account lacks. */
export async function remediesFor(
  client: Client,
  stack: { namespace: string; name: string },
  lacking: Right[],
): Promise<Remedies> {
  const all = async (rights: Right[]): Promise<boolean> =>
    (await Promise.all(rights.map((right) => isAllowed(client, right)))).every(Boolean);
  // RBAC lets a user pass on only the rights that they hold.
  const granting = lacking.flatMap((right) => [
    right,
    ...['roles', 'rolebindings'].map((plural) => ({
      verb: 'create',
      resource: { apiVersion: RBAC, plural: right.namespace === undefined ? `cluster${plural}` : plural },
      namespace: right.namespace,
    })),
  ]);
  const [grant, changeAccount] = await Promise.all([
    all(granting),
    all([
      { verb: 'patch', resource: STACKS, namespace: stack.namespace, name: stack.name },
      { verb: 'impersonate', resource: SERVICE_ACCOUNTS, namespace: stack.namespace },
    ]),
  ]);
  return { grant, changeAccount };
}

/** The causes that advise on a missing right, each with that right. */
function refusalsIn(views: Iterable<StackView>): { view: StackView; cause: Cause; right: Right }[] {
  const refused = [...views].filter(({ reason }) => reason === 'Forbidden').slice(0, MOST_STACKS_ASKED_ABOUT);
  return refused.flatMap((view) => {
    const [, verb, plural, group, namespace] = REFUSAL.exec(view.message) ?? [];
    const cause = view.causes.find(({ advice }) => advice === adviceOnRights(view).advice);
    if (verb === undefined || plural === undefined || cause === undefined) return [];
    return { view, cause, right: { verb, resource: { apiVersion: group ? `${group}/v1` : 'v1', plural }, namespace } };
  });
}

/** The advice stands without these answers. */
function tryRemedies(client: Client, view: StackView, right: Right): Promise<Remedies | undefined> {
  return remediesFor(client, view, [right]).catch((error: unknown) =>
    error instanceof ApiError ? undefined : Promise.reject(error),
  );
}

/** Narrows the advice on each missing right to what this user may do. */
export async function adviseThisUser(client: Client, views: Iterable<StackView>): Promise<void> {
  await Promise.all(
    refusalsIn(views).map(async ({ view, cause, right }) =>
      Object.assign(cause, adviceOnRights(view, await tryRemedies(client, view, right))),
    ),
  );
}

/** Like `adviseThisUser`, for views that are made again and again. It asks once for each refusal, and does not wait. */
export function standingAdviser(client: Client, onAnswer: () => void): (views: StackView[]) => void {
  let answers = new Map<string, Remedies | undefined>();
  return (views) => {
    const earlier = answers;
    answers = new Map();
    for (const { view, cause, right } of refusalsIn(views)) {
      const key = `${view.key} ${view.message}`;
      answers.set(key, earlier.get(key));
      Object.assign(cause, adviceOnRights(view, earlier.get(key)));
      if (earlier.has(key)) continue;
      void tryRemedies(client, view, right).then((remedies) => {
        answers.set(key, remedies);
        onAnswer();
      });
    }
  };
}
