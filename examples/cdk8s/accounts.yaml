apiVersion: v1
kind: Namespace
metadata: {name: messaging}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: messaging}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: stackwire, namespace: messaging}
rules:
  - {apiGroups: [""], resources: [services], resourceNames: [broker], verbs: [get, create, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: stackwire, namespace: messaging}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects: [{kind: ServiceAccount, name: stackwire, namespace: messaging}]
---
apiVersion: v1
kind: Namespace
metadata: {name: mailer}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: stackwire, namespace: mailer}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: stackwire, namespace: mailer}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [worker-env], verbs: [get, create, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: stackwire, namespace: mailer}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects: [{kind: ServiceAccount, name: stackwire, namespace: mailer}]
