import { compareText, groupOf } from '@stackwire/api/kubernetes';
import type { Grant } from '@stackwire/engine/analyze';
import type { JsonObject } from '@stackwire/expr/json';

const VERB_ORDER = ['get', 'list', 'create', 'patch', 'delete', 'bind', 'escalate', 'impersonate', 'use'];

/** Helm, Flux and Argo CD would remove these with the Stack, whose teardown still needs them. */
const KEEP = {
  'helm.sh/resource-policy': 'keep',
  'kustomize.toolkit.fluxcd.io/prune': 'disabled',
  'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
};

const RBAC = 'rbac.authorization.k8s.io';

export function accountObject(namespace: string, name: string): JsonObject {
  return { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace, annotations: KEEP } };
}

/** A role and its binding for each namespace. They are named for the Stack, as Stacks may share an account. */
export function roleObjects(
  stackKey: string,
  account: { namespace: string; name: string },
  grants: Grant[],
): JsonObject[] {
  const name = `stackwire:${stackKey.replace('/', ':')}`;
  const scopes = [...Map.groupBy(grants, ({ namespace }) => namespace ?? '')].sort(([a], [b]) => compareText(a, b));
  return scopes.flatMap(([namespace, scoped]): JsonObject[] => {
    const kind = namespace ? 'Role' : 'ClusterRole';
    const metadata = { name, ...(namespace && { namespace }), annotations: KEEP };
    return [
      { apiVersion: `${RBAC}/v1`, kind, metadata, rules: rulesOf(scoped) },
      {
        apiVersion: `${RBAC}/v1`,
        kind: `${kind}Binding`,
        metadata,
        roleRef: { apiGroup: RBAC, kind, name },
        subjects: [{ kind: 'ServiceAccount', ...account }],
      },
    ];
  });
}

/** For each resource, one rule for what goes for any name, and one for each set of verbs that some names add. */
function rulesOf(grants: Grant[]): JsonObject[] {
  const byResource = Map.groupBy(grants, ({ resource }) => `${groupOf(resource.apiVersion)}/${resource.plural}`);
  return [...byResource.keys()].sort(compareText).flatMap((key) => {
    const [group = '', plural = ''] = key.split('/');
    const byName = Map.groupBy(byResource.get(key) ?? [], ({ name }) => name);
    const verbsOf = (name: string | undefined): string[] =>
      VERB_ORDER.filter((verb) => byName.get(name)?.some(({ verbs }) => verbs.includes(verb)));
    const general = verbsOf(undefined);
    const names = [...byName.keys()].filter((name) => name !== undefined).sort(compareText);
    const named = Map.groupBy(names, (name) =>
      verbsOf(name)
        .filter((verb) => !general.includes(verb))
        .join(),
    );
    named.delete('');
    const rule = { apiGroups: [group], resources: [plural] };
    return [
      ...(general.length > 0 ? [{ ...rule, verbs: general }] : []),
      ...[...named].map(([verbs, resourceNames]) => ({ ...rule, resourceNames, verbs: verbs.split(',') })),
    ];
  });
}
