{{- /* Generated from packages/api by ./dev generate. */ -}}
{{- if .Values.inlineReferences.enabled }}
apiVersion: {{ include "stackwire.mutatingPolicyVersion" . }}
kind: MutatingAdmissionPolicy
metadata:
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
  name: stackwire-inline-keep
spec:
  matchConstraints:
    objectSelector:
      matchLabels:
        stackwire.dev/fill: "true"
    resourceRules:
      - apiGroups:
          - "*"
        apiVersions:
          - "*"
        resources:
          - "*"
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConditions:
    - name: opts-in
      expression: object.metadata.?labels[?'stackwire.dev/fill'].orValue('') == 'true' && object.metadata.?annotations[?'stackwire.dev/fill'].hasValue()
    - name: has-a-past
      expression: oldObject != null || object.metadata.?annotations[?'stackwire.dev/filled'].hasValue()
  variables:
    - name: before
      expression: "oldObject != null && oldObject.metadata.?labels[?'stackwire.dev/fill'].orValue('') == 'true' && oldObject.metadata.?annotations[?'stackwire.dev/fill'].hasValue() ? oldObject.metadata.?annotations[?'stackwire.dev/filled'].orValue('').split(',').map(r, r.trim()).filter(r, r != '') : []"
    - name: kept
      expression: "object.metadata.?annotations[?'stackwire.dev/fill'].orValue('').split(',').map(r, r.trim()).filter(r, r != '').filter(r, r in variables.before && r.matches('^/.+= *[^=: ]+:[^=]+$'))"
    - name: pointers
      expression: variables.kept.map(r, r.substring(0, r.lastIndexOf('=')).trim())
    - name: steps
      expression: "variables.pointers.map(p, (p.matches('/[0-9]+$') ? '-' + p + ',' : '') + p).join(',').split(',')"
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: "[JSONPatch{op: 'add', path: '/metadata/annotations/stackwire.dev~1filled', value: variables.kept.join(', ')}]"
    - patchType: JSONPatch
      jsonPatch:
        expression: "size(variables.kept) == 0 ? [] : [JSONPatch{op: 'add', path: '/stackwire-stored', value: oldObject}] + variables.steps.map(s, s.startsWith('-') ? JSONPatch{op: 'remove', path: s.substring(1)} : JSONPatch{op: 'copy', from: '/stackwire-stored' + s, path: s}) + [JSONPatch{op: 'remove', path: '/stackwire-stored'}]"
---
apiVersion: {{ include "stackwire.mutatingPolicyVersion" . }}
kind: MutatingAdmissionPolicyBinding
metadata:
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
  name: stackwire-inline-keep
spec:
  policyName: stackwire-inline-keep
---
apiVersion: {{ include "stackwire.mutatingPolicyVersion" . }}
kind: MutatingAdmissionPolicy
metadata:
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
  name: stackwire-inline-fill
spec:
  matchConstraints:
    objectSelector:
      matchLabels:
        stackwire.dev/fill: "true"
    resourceRules:
      - apiGroups:
          - "*"
        apiVersions:
          - "*"
        resources:
          - "*"
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
  paramKind:
    apiVersion: stackwire.dev/v1alpha1
    kind: Output
  failurePolicy: Ignore
  reinvocationPolicy: IfNeeded
  matchConditions:
    - name: opts-in
      expression: object.metadata.?labels[?'stackwire.dev/fill'].orValue('') == 'true' && object.metadata.?annotations[?'stackwire.dev/fill'].hasValue()
    - name: stays
      expression: oldObject == null || !has(oldObject.metadata.deletionTimestamp)
    - name: names-this-output
      expression: object.metadata.?annotations[?'stackwire.dev/fill'].orValue('').contains(params.metadata.name + ':')
  variables:
    - name: references
      expression: object.metadata.?annotations[?'stackwire.dev/fill'].orValue('').split(',').map(r, r.trim()).filter(r, r != '')
    - name: filled
      expression: object.metadata.?annotations[?'stackwire.dev/filled'].orValue('').split(',').map(r, r.trim()).filter(r, r != '')
    - name: resolved
      expression: "variables.references.filter(r, r.matches('^/.+= *[^=: ]+:[^=]+$') && r.substring(r.lastIndexOf('=') + 1).trim().startsWith(params.metadata.name + ':') && has(params.spec.values) && r.substring(r.lastIndexOf('=') + 1).trim().split(':', 2)[1] in params.spec.values)"
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: "variables.resolved.map(r, JSONPatch{op: 'replace', path: r.substring(0, r.lastIndexOf('=')).trim(), value: params.spec.values[r.substring(r.lastIndexOf('=') + 1).trim().split(':', 2)[1]]}) + [JSONPatch{op: 'add', path: '/metadata/annotations/stackwire.dev~1filled', value: variables.references.filter(r, r in variables.filled || r in variables.resolved).join(', ')}]"
---
apiVersion: {{ include "stackwire.mutatingPolicyVersion" . }}
kind: MutatingAdmissionPolicyBinding
metadata:
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
  name: stackwire-inline-fill
spec:
  policyName: stackwire-inline-fill
  paramRef:
    selector: {}
    parameterNotFoundAction: Allow
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
  name: stackwire-inline-filled
spec:
  failurePolicy: Fail
  matchConstraints:
    objectSelector:
      matchLabels:
        stackwire.dev/fill: "true"
    resourceRules:
      - apiGroups:
          - "*"
        apiVersions:
          - "*"
        resources:
          - "*"
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
  matchConditions:
    - name: opts-in
      expression: object.metadata.?labels[?'stackwire.dev/fill'].orValue('') == 'true' && object.metadata.?annotations[?'stackwire.dev/fill'].hasValue()
  variables:
    - name: before
      expression: "oldObject != null && oldObject.metadata.?labels[?'stackwire.dev/fill'].orValue('') == 'true' && oldObject.metadata.?annotations[?'stackwire.dev/fill'].hasValue() ? oldObject.metadata.?annotations[?'stackwire.dev/fill'].orValue('').split(',').map(r, r.trim()).filter(r, r != '') : []"
    - name: filled
      expression: object.metadata.?annotations[?'stackwire.dev/filled'].orValue('').split(',').map(r, r.trim()).filter(r, r != '')
    - name: unfilled
      expression: object.metadata.?annotations[?'stackwire.dev/fill'].orValue('').split(',').map(r, r.trim()).filter(r, r != '').filter(r, !(r in variables.filled) && !(r in variables.before))
    - name: malformed
      expression: "variables.unfilled.filter(r, !r.matches('^/.+= *[^=: ]+:[^=]+$'))"
  validations:
    - expression: size(variables.malformed) == 0
      messageExpression: "'stackwire.dev/fill: ' + variables.malformed[0].split('\\n')[0] + ' is not of the form /POINTER=OUTPUT:KEY, with commas between references'"
    - expression: size(variables.unfilled) == 0
      messageExpression: "'stackwire.dev/fill cannot fill ' + variables.unfilled.join(', ') + ': each needs that Output in the namespace ' + request.namespace + ' with that key in spec.values, and a placeholder at its pointer'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
  name: stackwire-inline-filled
spec:
  policyName: stackwire-inline-filled
  validationActions:
    - Deny
{{- end }}
