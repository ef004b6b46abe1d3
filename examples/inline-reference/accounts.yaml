apiVersion: v1
kind: Namespace
metadata: {name: edge-dns}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: edge-dns}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: stackwire, namespace: edge-dns}
rules:
  - {apiGroups: [compute.cnrm.cloud.google.com], resources: [computeaddresses], resourceNames: [www], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: stackwire, namespace: edge-dns}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects: [{kind: ServiceAccount, name: stackwire, namespace: edge-dns}]
