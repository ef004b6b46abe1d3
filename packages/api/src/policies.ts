import type { JsonObject } from '@stackwire/expr/json';
import type { Manifest } from './crds.ts';
import { CONTROLLER_SERVICE_ACCOUNT, FIELD_MANAGER, GROUP, OUTPUT_MARK, ROLLOUT_COMMAND, STACK_MARK } from './names.ts';

export const STACK_POLICY = 'stackwire-stack-account';

/** The admission policies, with their bindings, for a controller that runs in this namespace. */
export function admissionPolicies(controllerNamespace: string): Manifest[] {
  const controller = `system:serviceaccount:${controllerNamespace}:${CONTROLLER_SERVICE_ACCOUNT}`;
  const byController = isByController(controller, controllerNamespace);
  return [
    ...enforced(STACK_POLICY, writesOf('stacks', 'stacks/status'), stackAccount(controller)),
    ...enforced('stackwire-output-secret', writesOf('outputs'), outputSecret(controller)),
    ...enforced('stackwire-output-history', requestsTo(['outputs'], ['UPDATE']), outputHistory(byController)),
    ...enforced(
      'stackwire-template-revisions',
      requestsTo(['templaterevisions'], ['CREATE', 'UPDATE', 'DELETE']),
      onlyBy(byController),
    ),
    ...enforced('stackwire-deletion-protection', requestsTo(['stacks'], ['DELETE']), deletionProtection()),
    ...enforced('stackwire-instance-ref', writesOf('stacks'), instanceRefOnlyBy(byController)),
    ...enforced('stackwire-template-api', writesOf('stacktemplates'), templateApiRight()),
  ];
}

/** The controller's namespace that an installed policy was made for. */
export function controllerNamespaceIn(policy: JsonObject): string | undefined {
  const account = new RegExp(`'system:serviceaccount:([-a-z0-9]+):${CONTROLLER_SERVICE_ACCOUNT}'`);
  return account.exec(JSON.stringify(policy['spec']))?.[1];
}

/**
 * CEL for whether the controller sent the request. Under an identity other than its account, such as an admin's
 * kubeconfig, it is known by its field manager, or by the preconditions of its deletes. That lends nothing: whoever may
 * impersonate the account could send the same request as the account.
 */
function isByController(controller: string, namespace: string): string {
  const inItsManner = `request.options.?fieldManager.orValue('') == '${FIELD_MANAGER}' || has(request.options.preconditions)`;
  const impersonates = may('impersonate', '', 'serviceaccounts', `'${CONTROLLER_SERVICE_ACCOUNT}'`, `'${namespace}'`);
  return `(request.userInfo.username == '${controller}' || ((${inItsManner}) && ${impersonates}))`;
}

/** A Stack acts as its ServiceAccount, so writing one must take no less than acting as that account does. */
function stackAccount(controller: string): JsonObject {
  const cannotImpersonate = (account: string): string =>
    `request.userInfo.username + ' may not impersonate the ServiceAccount ' + request.namespace + '/' + ${account}`;
  return {
    matchConditions: [
      {
        // The inventory says what the account deletes, so status is guarded too. The generation moves with the spec
        // alone, and is cheaper to compare.
        name: 'writes-spec-or-status',
        expression:
          `request.?subResource.orValue('') == 'status' ? request.userInfo.username != '${controller}' : ` +
          'oldObject == null || object.metadata.generation != oldObject.metadata.generation',
      },
    ],
    // Three authorizer checks in one expression would exceed its cost limit. Variables are evaluated only when used.
    variables: Object.entries({
      writesStatus: "request.?subResource.orValue('') == 'status'",
      account: 'object.spec.serviceAccountName',
      oldAccount: 'oldObject.spec.serviceAccountName',
      impersonates: may('impersonate', '', 'serviceaccounts', 'variables.account'),
      usesAccount: may('use', '', 'serviceaccounts', 'variables.account'),
      usesTemplate: may('use', GROUP, 'stacktemplates', 'object.spec.templateRef.name'),
      impersonatesOld: may('impersonate', '', 'serviceaccounts', 'variables.oldAccount'),
      usesOldAccount: may('use', '', 'serviceaccounts', 'variables.oldAccount'),
    }).map(([name, expression]) => ({ name, expression })),
    validations: [
      {
        expression: `'system:serviceaccount:' + request.namespace + ':' + variables.account != '${controller}'`,
        message: "no Stack may run as the controller's own ServiceAccount: set spec.serviceAccountName to another",
        reason: 'Forbidden',
      },
      {
        expression:
          'variables.impersonates || ' +
          '(!variables.writesStatus && has(object.spec.templateRef) && variables.usesAccount && variables.usesTemplate)',
        messageExpression:
          `${cannotImpersonate('variables.account')} + ', which this Stack runs as' + ` +
          '(!variables.writesStatus && has(object.spec.templateRef) ? ' +
          "'; the verb use on both that account and the StackTemplate ' + object.spec.templateRef.name + ' would also do' : '')",
        reason: 'Forbidden',
      },
      {
        // An edit prunes what the Stack made before, so it takes the right to the Stack as it was, too.
        expression:
          'oldObject == null || ' +
          '(variables.account == variables.oldAccount && has(object.spec.templateRef) == has(oldObject.spec.templateRef)) || ' +
          'variables.impersonatesOld || (has(oldObject.spec.templateRef) && variables.usesOldAccount)',
        messageExpression: `${cannotImpersonate('variables.oldAccount')} + ', which this Stack has run as until now'`,
        reason: 'Forbidden',
      },
    ],
  };
}

/** Nearly every write counts: `exportTo` and `keys` widen who gets the Secret, and the marks hand those to a Stack. */
function outputSecret(controller: string): JsonObject {
  const sameAnnotation = (name: string): string =>
    `object.metadata.?annotations[?'${name}'] == oldObject.metadata.?annotations[?'${name}']`;
  return {
    matchConditions: [
      {
        name: 'names-a-secret',
        expression: `request.userInfo.username != '${controller}' && has(object.spec.secretRef)`,
      },
      {
        // A command of `stackwire rollout` gives nobody what was not exported to them.
        name: 'is-more-than-a-command',
        expression: `oldObject == null || ${sameAnnotation(ROLLOUT_COMMAND)} || object.spec != oldObject.spec || !(${sameAnnotation(STACK_MARK)} && ${sameAnnotation(OUTPUT_MARK)})`,
      },
    ],
    validations: [
      {
        expression: may('get', '', 'secrets', 'object.spec.secretRef.name'),
        messageExpression:
          "request.userInfo.username + ' may not get the Secret ' + request.namespace + '/' + " +
          "object.spec.secretRef.name + ', which this Output names in spec.secretRef'",
        reason: 'Forbidden',
      },
    ],
  };
}

/** The history says which values and Secrets importers get. An Output has no status subresource for RBAC to guard. */
function outputHistory(byController: string): JsonObject {
  const fields = ['revisions', 'rollout', 'recordedFor'];
  const kept = (field: string): string => `object.?status.?${field} == oldObject.?status.?${field}`;
  const dropped = fields.map((field) => `!object.?status.?${field}.hasValue()`).join(' && ');
  return {
    matchConditions: [
      {
        name: 'changes-history',
        expression: `!${byController} && !(${fields.map(kept).join(' && ')})`,
      },
    ],
    validations: [
      {
        expression: dropped,
        message:
          'only the controller may change status.revisions and status.rollout: use stackwire rollout, and leave status out of the manifest',
        reason: 'Forbidden',
      },
      {
        expression: '!has(object.spec.rollout) && !has(object.spec.keys) && !has(oldObject.spec.keys)',
        message:
          'importers depend on status.revisions and status.rollout, which this would drop: use kubectl apply or patch in place of replace',
        reason: 'Forbidden',
      },
    ],
  };
}

function onlyBy(byController: string): JsonObject {
  return {
    validations: [
      {
        expression: byController,
        message:
          'only the controller writes and deletes TemplateRevisions: edit the StackTemplate, or its revisionHistoryLimit',
        reason: 'Forbidden',
      },
    ],
  };
}

/** `instanceRef` decides `stack.name`, and whose status and Events the Stack's become. */
function instanceRefOnlyBy(byController: string): JsonObject {
  return {
    matchConditions: [{ name: 'changes-instance-ref', expression: changes('instanceRef') }],
    validations: [
      {
        expression: byController,
        message:
          'only the controller may set or change spec.instanceRef: create or restore the instance, and its Stack follows',
        reason: 'Forbidden',
      },
    ],
  };
}

/** The controller makes a CRD of `api`, which must lend that right to nobody. */
function templateApiRight(): JsonObject {
  return {
    matchConditions: [{ name: 'changes-api', expression: changes('api') }],
    validations: [
      {
        expression:
          "authorizer.group('apiextensions.k8s.io').resource('customresourcedefinitions').check('create').allowed()",
        messageExpression:
          "request.userInfo.username + ' may not create customresourcedefinitions, which setting or changing spec.api takes'",
        reason: 'Forbidden',
      },
    ],
  };
}

/** CEL for whether a write sets, changes or removes a field of the spec. */
function changes(field: string): string {
  return `oldObject == null ? has(object.spec.${field}) : object.spec.?${field} != oldObject.spec.?${field}`;
}

/** A request to delete a collection is judged once for each Stack, and only `oldObject` has its name. */
function deletionProtection(): JsonObject {
  return {
    matchConditions: [
      {
        name: 'is-protected',
        expression: 'oldObject.spec.?deletionProtection.orValue(false) && !has(oldObject.metadata.deletionTimestamp)',
      },
    ],
    validations: [
      {
        expression: 'has(namespaceObject.metadata.deletionTimestamp)',
        messageExpression:
          "'the Stack ' + request.namespace + '/' + oldObject.metadata.name + " +
          "' has spec.deletionProtection: set that to false before you delete it'",
        reason: 'Forbidden',
      },
    ],
  };
}

/** CEL for whether the requester holds a verb in a namespace. `name` and `namespace` are themselves CEL. */
function may(verb: string, group: string, resource: string, name: string, namespace = 'request.namespace'): string {
  return `authorizer.group('${group}').resource('${resource}').namespace(${namespace}).name(${name}).check('${verb}').allowed()`;
}

function writesOf(...resources: string[]): JsonObject {
  return requestsTo(resources, ['CREATE', 'UPDATE']);
}

function requestsTo(resources: string[], operations: string[]): JsonObject {
  return { resourceRules: [{ apiGroups: [GROUP], apiVersions: ['*'], operations, resources }] };
}

/** A validating policy and the binding that makes it refuse. */
export function enforced(name: string, matchConstraints: JsonObject, spec: JsonObject): Manifest[] {
  const apiVersion = 'admissionregistration.k8s.io/v1';
  return [
    {
      apiVersion,
      kind: 'ValidatingAdmissionPolicy',
      metadata: { name },
      spec: { failurePolicy: 'Fail', matchConstraints, ...spec },
    },
    {
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata: { name },
      spec: { policyName: name, validationActions: ['Deny'] },
    },
  ];
}
