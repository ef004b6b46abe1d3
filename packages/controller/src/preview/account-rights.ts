import { keyIn } from '@stackwire/api';
import { groupOf, hasCode, SERVICE_ACCOUNTS } from '@stackwire/api/kubernetes';
import { accountOf, isProblem, type Problem } from '@stackwire/engine';
import { forbidden } from '../worlds/refusal.ts';
import type { ClusterReader } from './cluster-reader.ts';
import type { Change } from './ground.ts';
import type { Forecast } from './pass.ts';
import { refTo, type State } from './state.ts';
import type { Use } from './world.ts';

const VERBS: Record<Change['action'], string[]> = {
  create: ['patch', 'get', 'create'],
  update: ['patch', 'get'],
  unchanged: ['patch', 'get'],
  replace: ['patch', 'get', 'delete', 'create'],
  delete: ['get', 'delete'],
  release: ['get', 'patch'],
  retain: [],
};

const REVIEWS = '/apis/authorization.k8s.io/v1';

/** Asks the API server what Stacks' ServiceAccounts may do. A review is answered and never stored. */
export class AccountRights {
  readonly #reader: ClusterReader;
  readonly #state: State;
  readonly #answers = new Map<string, Promise<boolean | undefined>>();

  constructor(reader: ClusterReader, state: State) {
    this.#reader = reader;
    this.#state = state;
  }

  /** The first thing that the account would be refused; `unknown` if the user may not ask. */
  async refusal({ stack, uses, members }: Forecast): Promise<Problem | 'unknown' | undefined> {
    const { namespace } = stack.metadata;
    const name = accountOf(stack);
    // What a pruned nested Stack takes with it is removed by that Stack's own account.
    const own = members.filter(({ member }) => !member.includes('/'));
    const needed: Use[] = [...uses, ...own.flatMap(({ action, ref }) => VERBS[action].map((verb) => ({ verb, ref })))];
    const missing =
      needed.length > 0 && (await this.#state.layers.read(refTo(SERVICE_ACCOUNTS, keyIn(namespace, name)))) === null;
    for (const { verb, ref } of needed) {
      const resource = await this.#reader.kinds.resource(ref.apiVersion, ref.kind);
      if (resource === null || isProblem(resource)) continue;
      const attempt = { who: `ServiceAccount ${namespace}/${name}`, verb, resource, namespace: ref.namespace };
      if (missing) return forbidden(attempt, '', 'it does not exist: create it, or set serviceAccountName');
      // A request about a Namespace counts as one inside it.
      const inside = ref.namespace ?? (resource.plural === 'namespaces' ? ref.name : undefined);
      const about = { verb, group: groupOf(ref.apiVersion), resource: resource.plural, namespace: inside };
      const general = await this.#may(namespace, name, about);
      if (general === undefined) return 'unknown';
      if (!general && !(await this.#may(namespace, name, { ...about, name: ref.name }))) return forbidden(attempt, '');
    }
    return undefined;
  }

  #may(namespace: string, name: string, resourceAttributes: object): Promise<boolean | undefined> {
    const question = JSON.stringify([namespace, name, resourceAttributes]);
    const answer = this.#answers.get(question) ?? this.#ask(namespace, name, resourceAttributes);
    this.#answers.set(question, answer);
    return answer;
  }

  /** An administrator may ask about anyone. A Stack's author may impersonate its account, and ask as that. */
  async #ask(namespace: string, name: string, resourceAttributes: object): Promise<boolean | undefined> {
    const user = `system:serviceaccount:${namespace}:${name}`;
    const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`, 'system:authenticated'];
    const ways = [
      { path: `${REVIEWS}/subjectaccessreviews`, body: { spec: { user, groups, resourceAttributes } } },
      { path: `${REVIEWS}/selfsubjectaccessreviews`, body: { spec: { resourceAttributes } }, as: user },
    ];
    for (const way of ways) {
      try {
        return (await this.#reader.request<{ status: { allowed: boolean } }>({ verb: 'create', ...way })).status
          .allowed;
      } catch (error) {
        if (!hasCode(error, 403)) throw error;
      }
    }
    return undefined;
  }
}
