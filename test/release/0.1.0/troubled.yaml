# Stacks that are not Ready, and an account that sees one namespace. They bring out the remaining JSON fields and metrics.
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: failing, namespace: data}
spec:
  checks: [{name: never, expression: "false", message: It never holds.}]
  outputs: [{name: failing, values: {a: 1}}]
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: waiting, namespace: data}
spec:
  imports: [{name: failing}]
  resources: [{name: copy, value: "${failing.a}"}]
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: lacking, namespace: data}
spec:
  imports: [{name: platform}]
  resources: [{name: copy, value: "${platform.missing}"}]
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: forbidden, namespace: data}
spec:
  serviceAccountName: planner
  resources: [{name: other, read: {apiVersion: v1, kind: ConfigMap, name: env, namespace: shop}}]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: planner, namespace: data}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: planner, namespace: data}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: planner, namespace: data}]
