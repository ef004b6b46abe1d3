apiVersion: v1
kind: Namespace
metadata: {name: platform}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: platform}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: stackwire, namespace: platform}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [cluster-settings], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: stackwire, namespace: platform}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: platform}
---
# What the template's members need.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: web-service-account}
rules:
  - {apiGroups: [""], resources: [services], verbs: [get, create, patch, delete]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, create, patch, delete]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, create, patch, delete]}
---
# What a team gets: Stacks from this template, and nothing else.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: web-service-user}
rules:
  - {apiGroups: [stackwire.dev], resources: [stacks], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: [stackwire.dev], resources: [stacktemplates], resourceNames: [web-service], verbs: [use]}
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [stackwire], verbs: [use]}
---
# Reading the template shows its parameters, and lets plan run it. It is in no namespace, so this takes a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: web-service-reader}
rules:
  - {apiGroups: [stackwire.dev], resources: [stacktemplates], resourceNames: [web-service], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web-service-reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web-service-reader}
subjects:
  - {kind: ServiceAccount, name: ci, namespace: checkout}
---
apiVersion: v1
kind: Namespace
metadata: {name: checkout}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: checkout}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ci, namespace: checkout}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web-service-account, namespace: checkout}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web-service-account}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: checkout}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web-service-user, namespace: checkout}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web-service-user}
subjects:
  - {kind: ServiceAccount, name: ci, namespace: checkout}
---
apiVersion: v1
kind: Namespace
metadata: {name: search}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: search}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ci, namespace: search}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web-service-account, namespace: search}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web-service-account}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: search}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web-service-user, namespace: search}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web-service-user}
subjects:
  - {kind: ServiceAccount, name: ci, namespace: search}
