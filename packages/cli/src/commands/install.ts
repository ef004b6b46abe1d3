import { FIELD_MANAGER, isNamespaceName } from '@stackwire/api';
import { customResourceDefinitions, type Manifest } from '@stackwire/api/crds';
import { ApiError, conditionOf, CRDS, hasCode, holds, pathOf, textAt, type Resource } from '@stackwire/api/kubernetes';
import { admissionPolicies, controllerNamespaceIn, STACK_POLICY } from '@stackwire/api/policies';
import { pause, type Client } from '@stackwire/kube';
import { connect } from '../connect.ts';
import { Failure, NO } from '../failure.ts';
import type { ClusterOptions } from '../flags/shared.ts';
import { printObjects, type DataFormat } from '../print-data.ts';
import { printLine } from '../terminal.ts';

const DEFAULT_NAMESPACE = 'stackwire-system';
const ESTABLISH_SECONDS = 60;

const ADMISSION = { apiVersion: 'admissionregistration.k8s.io/v1', namespaced: false };
const POLICIES: Resource = { ...ADMISSION, kind: 'ValidatingAdmissionPolicy', plural: 'validatingadmissionpolicies' };
const BINDINGS: Resource = {
  ...ADMISSION,
  kind: 'ValidatingAdmissionPolicyBinding',
  plural: 'validatingadmissionpolicybindings',
};

export async function run(options: ClusterOptions & { dryRun?: boolean; output: DataFormat }): Promise<number> {
  if (options.namespace !== undefined && !isNamespaceName(options.namespace)) {
    throw new Failure(`${JSON.stringify(options.namespace)} is not a namespace name`);
  }
  if (options.dryRun) {
    printObjects(
      [...admissionPolicies(options.namespace ?? DEFAULT_NAMESPACE), ...customResourceDefinitions()],
      options.output,
    );
    return 0;
  }
  const { client } = await connect(options, { needsCrds: false });
  try {
    await install(client, options.namespace);
    return 0;
  } catch (error) {
    if (hasCode(error, 404)) {
      throw new Failure('the cluster has no ValidatingAdmissionPolicy: Kubernetes 1.30 or later is needed', NO);
    }
    throw error instanceof ApiError && error.code !== 0 ? new Failure(error.message, NO) : error;
  }
}

async function install(client: Client, given: string | undefined): Promise<void> {
  const installed = await client.get(POLICIES, undefined, STACK_POLICY);
  const namespace = given ?? (installed && controllerNamespaceIn(installed)) ?? DEFAULT_NAMESPACE;
  // The policies come first, so that a failure never leaves Stacks writable without them.
  for (const policy of admissionPolicies(namespace)) {
    await apply(client, policy.kind === POLICIES.kind ? POLICIES : BINDINGS, policy);
  }
  const definitions = customResourceDefinitions();
  for (const definition of definitions) await apply(client, CRDS, definition);
  for (const { metadata } of definitions) await established(client, metadata.name);
  printLine([`The kinds are ready, for a controller in the namespace ${namespace}.`]);
}

async function apply(client: Client, resource: Resource, body: Manifest): Promise<void> {
  const path = pathOf(resource, undefined, body.metadata.name);
  await client.request({ verb: 'apply', path, query: { fieldManager: FIELD_MANAGER, force: 'true' }, body });
  printLine([`${body.kind} ${body.metadata.name} applied`]);
}

async function established(client: Client, name: string): Promise<void> {
  const deadline = AbortSignal.timeout(ESTABLISH_SECONDS * 1000);
  while (!deadline.aborted) {
    const definition = await client.get(CRDS, undefined, name);
    if (!definition || definition.metadata.deletionTimestamp) {
      throw new Failure(`the CRD ${name} is being deleted: install again once it is gone`, NO);
    }
    const names = conditionOf(definition, 'NamesAccepted');
    if (names?.['status'] === 'False') {
      throw new Failure(`the names of the CRD ${name} are refused: ${textAt(names, 'message')}`, NO);
    }
    if (holds(definition, 'Established')) return;
    await pause(100, deadline);
  }
  throw new Failure(`the CRD ${name} is not established after ${ESTABLISH_SECONDS} seconds`, NO);
}
