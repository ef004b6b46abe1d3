import { DEFAULT_SERVICE_ACCOUNT, type Stack } from '@stackwire/api';
import {
  groupKindOf,
  isStack,
  objectAt,
  SECRETS,
  SERVICE_ACCOUNTS,
  TEMPLATES,
  type ObjectRef,
  type Resource,
} from '@stackwire/api/kubernetes';
import { asStored } from '@stackwire/api/stored';
import { own, type Json } from '@stackwire/expr/json';
import type { Grant } from './grant.ts';
import { OPEN, textIn, type StaticTarget, type Text } from './targets.ts';

/** A target whose kind and namespace are known. */
export interface Placed extends StaticTarget {
  resource: Resource;
  namespace: string | undefined;
}

interface Right {
  verb: string;
  resource: Grant['resource'];
  namespace: Text;
  name: NonNullable<Text>;
}

interface Kinds {
  resource(type: Pick<ObjectRef, 'apiVersion' | 'kind'>): Resource | undefined;
}

const POLICY = 'ValidatingAdmissionPolicy';

/** Writing some kinds takes a further right, since they hand out rights or data themselves. */
export function furtherRights(placed: Placed, siblings: StaticTarget[], kinds: Kinds): Right[] {
  const { resource, namespace, name } = placed;
  const body = placed.body();
  const right = (verb: string, on: Grant['resource'], which: Text): Right[] =>
    which === undefined ? [] : [{ verb, resource: on, namespace, name: which }];
  switch (groupKindOf(resource)) {
    case 'Role.rbac.authorization.k8s.io':
    case 'ClusterRole.rbac.authorization.k8s.io':
      return right('escalate', resource, name);
    case 'RoleBinding.rbac.authorization.k8s.io':
    case 'ClusterRoleBinding.rbac.authorization.k8s.io': {
      const plural = textIn(body, 'roleRef', 'kind') === 'Role' ? 'roles' : 'clusterroles';
      return right('bind', { ...resource, plural }, textIn(body, 'roleRef', 'name'));
    }
    case 'Output.stackwire.dev':
      return right('get', SECRETS, textIn(body, 'spec', 'secretRef', 'name'));
    case 'Stack.stackwire.dev': {
      if (own(body, 'spec') === undefined) return [];
      const { template, account } = powersOf(body);
      return [
        ...right('use', TEMPLATES, template),
        ...right(template ? 'use' : 'impersonate', SERVICE_ACCOUNTS, account),
      ];
    }
    case `${POLICY}.admissionregistration.k8s.io`:
      return parameterRights(body, {}, kinds);
    case `${POLICY}Binding.admissionregistration.k8s.io`: {
      const named = textIn(body, 'spec', 'policyName');
      const policy = siblings.find((other) => other.member.literalType?.kind === POLICY && other.name === named);
      const ref = own(own(body, 'spec'), 'paramRef');
      return ref === undefined ? [] : parameterRights(policy?.body(), ref, kinds);
    }
    default:
      return [];
  }
}

/** The API server asks whether the author may get the parameters, with `*` as the name of any that are not named. */
function parameterRights(policy: Json | undefined, ref: Json, kinds: Kinds): Right[] {
  const [apiVersion, kind] = ['apiVersion', 'kind'].map((field) => textIn(policy, 'spec', 'paramKind', field));
  if (policy !== undefined && kind === undefined) return [];
  const resource = typeof apiVersion === 'string' && typeof kind === 'string' && kinds.resource({ apiVersion, kind });
  if (!resource) {
    return [{ verb: 'get', resource: { apiVersion: '', plural: 'parameters' }, namespace: OPEN, name: OPEN }];
  }
  return [{ verb: 'get', resource, namespace: textIn(ref, 'namespace'), name: textIn(ref, 'name') ?? '*' }];
}

function powersOf(stack: Json): { template: Text; account: NonNullable<Text> } {
  return {
    template: textIn(stack, 'spec', 'templateRef', 'name'),
    account: textIn(stack, 'spec', 'serviceAccountName') ?? DEFAULT_SERVICE_ACCOUNT,
  };
}

/** The Stack that a target applies, if it applies one. */
export function nestedStack(placed: Placed): Stack | undefined | typeof OPEN {
  const { member, resource, namespace, name } = placed;
  if (member.verb !== 'apply' || !isStack(resource) || namespace === undefined) return undefined;
  const body = placed.body();
  if (typeof name !== 'string' || Object.values(powersOf(body)).includes(OPEN)) return OPEN;
  return asStored({ ...objectAt(body), metadata: { name, namespace } }) as Stack;
}
