import { keyIn, type Output, type Stack } from '@stackwire/api';
import { OUTPUTS, qualifiedPlural, SECRETS, SERVICE_ACCOUNTS, unlessForbidden } from '@stackwire/api/kubernetes';
import { accountOf, describeAccount, setUp, userOf } from '@stackwire/engine';
import { Needs, targetsOf } from '@stackwire/engine/analyze';
import type { Client } from '@stackwire/kube';
import { remediesFor } from '../access/remedies.ts';
import { isAllowed, type Right } from '../access/review.ts';
import { adviceOnRights } from '../topology/advice.ts';
import type { Advice } from '../topology/view.ts';
import type { Binding } from './stack.ts';
import { WORKLOAD_KINDS } from './workloads.ts';

export interface Obstacles {
  warnings: string[];
  /** What this user can do about the missing rights. */
  remedy: Advice | undefined;
}

/** What the binding's Stack will wait for, as far as the user may see. */
export async function obstaclesTo(client: Client, binding: Binding, stack: Stack): Promise<Obstacles> {
  const { namespace, name, source, workloads } = binding;
  const serviceAccountName = accountOf(stack);
  const expected = [
    { resource: OUTPUTS, ...source },
    { resource: SERVICE_ACCOUNTS, namespace, name: serviceAccountName },
    ...workloads.map((workload) => ({ ...workload, namespace })),
  ];
  const found = await Promise.all(
    expected.map((object) => unlessForbidden(client.get(object.resource, object.namespace, object.name))),
  );
  const absent = expected
    .filter((_, index) => found[index] === null)
    .map(
      (object) =>
        `${object.resource.kind} ${keyIn(object.namespace, object.name)} does not exist, so the Stack waits for it`,
    );

  const lacking = await lackingRights(client, stack, found[0] as Output | null | undefined);
  const refusals = [...Map.groupBy(lacking, describeTarget)].map(
    ([target, rights]) => `${describeAccount(stack)} may not ${rights.map(({ verb }) => verb).join(', ')} ${target}`,
  );
  const remedy =
    lacking.length === 0
      ? undefined
      : adviceOnRights(
          { namespace, name, serviceAccountName },
          await remediesFor(client, { namespace, name }, lacking),
        );
  return { warnings: [...absent, ...refusals], remedy };
}

function describeTarget({ resource, namespace, name }: Right): string {
  return `${[qualifiedPlural(resource), name].filter(Boolean).join('/')} in namespace ${namespace}`;
}

async function lackingRights(client: Client, stack: Stack, output: Output | null | undefined): Promise<Right[]> {
  const setup = setUp(stack, undefined);
  const { grants } = new Needs(stack, setup, targetsOf(setup), {
    resource: ({ kind }) => [SECRETS, ...WORKLOAD_KINDS].find((resource) => resource.kind === kind),
    hasSecretValues: () => (output ? output.spec.secretRef !== undefined : undefined),
    inventory: [],
  });
  const rights = grants.flatMap(({ verbs, ...target }) => verbs.map((verb) => ({ verb, ...target })));
  // Whoever may write a Stack with no template may impersonate its account. A dry run takes less, and then says nothing.
  const answers = await Promise.all(rights.map((right) => isAllowed(client, right, userOf(stack))));
  return rights.filter((_, index) => answers[index] === false);
}
