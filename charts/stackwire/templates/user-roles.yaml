apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: stackwire-view
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    {{- end }}
rules:
  - apiGroups: [stackwire.dev]
    resources: [stacks, outputs, stacktemplates, templaterevisions, catalogs]
    verbs: [get, list, watch]
---
# No stacks/status, which says what a Stack deletes, and no writing or use of templates, which all namespaces share.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: stackwire-edit
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    {{- end }}
rules:
  - apiGroups: [stackwire.dev]
    resources: [stacks, outputs, catalogs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
