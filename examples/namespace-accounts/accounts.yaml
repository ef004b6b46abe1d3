apiVersion: v1
kind: Namespace
metadata: {name: onboarding}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: onboarding}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: namespace-accounts}
rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list]}
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [stackwire], verbs: [get, create, patch]}
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings]
    resourceNames: [stackwire-account]
    verbs: [get, create, patch, delete]
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [edit], verbs: [bind]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: namespace-accounts}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: namespace-accounts}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: onboarding}
