apiVersion: v1
kind: Namespace
metadata: {name: ledger-data}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: ledger-data}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: stackwire, namespace: ledger-data}
rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: [ledger-login], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: stackwire, namespace: ledger-data}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: ledger-data}
---
apiVersion: v1
kind: Namespace
metadata: {name: ledger-staging, labels: {env: staging}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: ledger-staging}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: stackwire, namespace: ledger-staging}
rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: [ledger-db], verbs: [get, create, patch, delete]}
  - {apiGroups: [apps], resources: [deployments], resourceNames: [ledger], verbs: [get, create, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: stackwire, namespace: ledger-staging}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: ledger-staging}
---
apiVersion: v1
kind: Namespace
metadata: {name: ledger-production, labels: {env: production}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: ledger-production}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: stackwire, namespace: ledger-production}
rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: [ledger-db], verbs: [get, create, patch, delete]}
  - {apiGroups: [apps], resources: [deployments], resourceNames: [ledger], verbs: [get, create, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: stackwire, namespace: ledger-production}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: ledger-production}
