apiVersion: v1
kind: ServiceAccount
metadata:
  name: stackwire
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: stackwire
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
rules:
  - apiGroups: [stackwire.dev]
    resources: [stacks, stacktemplates, catalogs]
    verbs: [get, list, watch]
  - apiGroups: [stackwire.dev]
    resources: [stacks, stacks/status, stacktemplates, stacktemplates/status, catalogs/status]
    verbs: [patch]
  - apiGroups: [stackwire.dev]
    resources: [templaterevisions]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [stackwire.dev]
    resources: [outputs]
    verbs: [get, list, watch, create, update, patch, delete]
  # The Secrets that hold Outputs' secret values. RBAC cannot select them by type.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  # Every member is read and written as its Stack's account.
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [get, list, watch, impersonate]
  # Namespace labels decide exportTo.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  # A new right or a new kind wakes the Stacks that wait for it.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings, clusterroles, clusterrolebindings]
    verbs: [list, watch]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch]
  # A template with `api` becomes a CRD, and each of its instances keeps a Stack.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [create, update]
  - apiGroups: [stackwire.dev]
    resources: [stacks]
    verbs: [create, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: [stackwire-instances]
    verbs: [get, patch, escalate]
  {{- if .Values.webhook.enabled }}
  # To keep the caBundle current.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [stackwire]
    verbs: [list, watch, update]
  {{- end }}
  {{- range .Values.rbac.watch }}
  # Metadata watches, which tell the controller that a member changed.
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: [list, watch]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: stackwire
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: stackwire}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: {{ .Release.Namespace | quote }}}
---
# The controller writes the rules: list, watch and patch on each kind that was made from a template.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: stackwire-instances
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: stackwire-instances
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: stackwire-instances}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: stackwire
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
rules:
  # RBAC cannot limit create by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [stackwire]
    verbs: [get, update]
  {{- if .Values.webhook.enabled }}
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [stackwire-webhook]
    verbs: [update]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: stackwire
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: stackwire}
subjects:
  - {kind: ServiceAccount, name: stackwire, namespace: {{ .Release.Namespace | quote }}}
