import { keyIn, type Stack } from '@stackwire/api';
import {
  groupOf,
  hasCode,
  isNamespace,
  isTerminating,
  refTo,
  SERVICE_ACCOUNTS,
  unlessForbidden,
} from '@stackwire/api/kubernetes';
import { accountOf, describeAccount, forbidden, lacksAccount, userOf, type Problem } from '@stackwire/engine';
import type { Client } from '@stackwire/kube';
import type { Forecast } from '../forecast.ts';
import type { Simulation } from '../simulation.ts';

const REVIEWS = '/apis/authorization.k8s.io/v1';

/** Asks the API server what Stacks' ServiceAccounts may do. A review is answered and never stored. */
export class AccountRights {
  readonly #client: Client;
  readonly #simulation: Simulation;
  readonly #answers = new Map<string, Promise<boolean | undefined>>();

  constructor(client: Client, simulation: Simulation) {
    this.#client = client;
    this.#simulation = simulation;
  }

  /** The first thing that the account would be refused; `unknown` if the user may not ask. */
  async refusal({ stack, uses }: Forecast): Promise<Problem | 'unknown' | undefined> {
    const account = refTo(SERVICE_ACCOUNTS, keyIn(stack.metadata.namespace, accountOf(stack)));
    // A teardown goes on without its account, and may itself delete it.
    const needsAccount = uses.length > 0 && !isTerminating(stack);
    const missing = needsAccount && (await unlessForbidden(this.#simulation.get(account))) === null;
    for (const { verb, resource, namespace, name } of uses) {
      const attempt = { who: describeAccount(stack), verb, resource, namespace };
      if (missing) return lacksAccount(attempt);
      // A request about a Namespace counts as one inside it.
      const inside = namespace ?? (isNamespace(resource) ? name : undefined);
      const about = { verb, group: groupOf(resource.apiVersion), resource: resource.plural, namespace: inside };
      const general = await this.#may(stack, about);
      if (general === undefined) return 'unknown';
      if (!general && !(await this.#may(stack, { ...about, name }))) return forbidden(attempt, '');
    }
    return undefined;
  }

  #may(stack: Stack, resourceAttributes: object): Promise<boolean | undefined> {
    const question = JSON.stringify([userOf(stack), resourceAttributes]);
    const answer = this.#answers.get(question) ?? this.#ask(stack, resourceAttributes);
    this.#answers.set(question, answer);
    return answer;
  }

  /** An administrator may ask about anyone. A Stack's author may impersonate its account, and ask as that. */
  async #ask(stack: Stack, resourceAttributes: object): Promise<boolean | undefined> {
    const [user, namespace] = [userOf(stack), stack.metadata.namespace];
    const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`, 'system:authenticated'];
    const ways = [
      { path: `${REVIEWS}/subjectaccessreviews`, body: { spec: { user, groups, resourceAttributes } } },
      { path: `${REVIEWS}/selfsubjectaccessreviews`, body: { spec: { resourceAttributes } }, as: user },
    ];
    for (const way of ways) {
      try {
        return (await this.#client.request<{ status: { allowed: boolean } }>({ verb: 'create', ...way })).status
          .allowed;
      } catch (error) {
        if (!hasCode(error, 403)) throw error;
      }
    }
    return undefined;
  }
}
