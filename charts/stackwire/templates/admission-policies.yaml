{{- /* Generated from packages/api by ./dev generate. These outlive the release too: a Stack written unguarded would run after the next install. */ -}}
{{- if .Values.crds.enabled }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-stack-account
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - stackwire.dev
        apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        resources:
          - stacks
          - stacks/status
  matchConditions:
    - name: writes-spec-or-status
      expression: "request.?subResource.orValue('') == 'status' ? request.userInfo.username != 'system:serviceaccount:{{ .Release.Namespace }}:stackwire' : oldObject == null || object.metadata.generation != oldObject.metadata.generation"
  variables:
    - name: writesStatus
      expression: request.?subResource.orValue('') == 'status'
    - name: account
      expression: object.spec.serviceAccountName
    - name: oldAccount
      expression: oldObject.spec.serviceAccountName
    - name: impersonates
      expression: authorizer.group('').resource('serviceaccounts').namespace(request.namespace).name(variables.account).check('impersonate').allowed()
    - name: usesAccount
      expression: authorizer.group('').resource('serviceaccounts').namespace(request.namespace).name(variables.account).check('use').allowed()
    - name: usesTemplate
      expression: authorizer.group('stackwire.dev').resource('stacktemplates').namespace(request.namespace).name(object.spec.templateRef.name).check('use').allowed()
    - name: impersonatesOld
      expression: authorizer.group('').resource('serviceaccounts').namespace(request.namespace).name(variables.oldAccount).check('impersonate').allowed()
    - name: usesOldAccount
      expression: authorizer.group('').resource('serviceaccounts').namespace(request.namespace).name(variables.oldAccount).check('use').allowed()
  validations:
    - expression: "'system:serviceaccount:' + request.namespace + ':' + variables.account != 'system:serviceaccount:{{ .Release.Namespace }}:stackwire'"
      message: "no Stack may run as the controller's own ServiceAccount: set spec.serviceAccountName to another"
      reason: Forbidden
    - expression: variables.impersonates || (!variables.writesStatus && has(object.spec.templateRef) && variables.usesAccount && variables.usesTemplate)
      messageExpression: "request.userInfo.username + ' may not impersonate the ServiceAccount ' + request.namespace + '/' + variables.account + ', which this Stack runs as' + (!variables.writesStatus && has(object.spec.templateRef) ? '; the verb use on both that account and the StackTemplate ' + object.spec.templateRef.name + ' would also do' : '')"
      reason: Forbidden
    - expression: oldObject == null || (variables.account == variables.oldAccount && has(object.spec.templateRef) == has(oldObject.spec.templateRef)) || variables.impersonatesOld || (has(oldObject.spec.templateRef) && variables.usesOldAccount)
      messageExpression: request.userInfo.username + ' may not impersonate the ServiceAccount ' + request.namespace + '/' + variables.oldAccount + ', which this Stack has run as until now'
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-stack-account
spec:
  policyName: stackwire-stack-account
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-output-secret
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - stackwire.dev
        apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        resources:
          - outputs
  matchConditions:
    - name: names-a-secret
      expression: request.userInfo.username != 'system:serviceaccount:{{ .Release.Namespace }}:stackwire' && has(object.spec.secretRef)
    - name: is-more-than-a-command
      expression: oldObject == null || object.metadata.?annotations[?'stackwire.dev/rollout'] == oldObject.metadata.?annotations[?'stackwire.dev/rollout'] || object.spec != oldObject.spec || !(object.metadata.?annotations[?'stackwire.dev/stack'] == oldObject.metadata.?annotations[?'stackwire.dev/stack'] && object.metadata.?annotations[?'stackwire.dev/output'] == oldObject.metadata.?annotations[?'stackwire.dev/output'])
  validations:
    - expression: authorizer.group('').resource('secrets').namespace(request.namespace).name(object.spec.secretRef.name).check('get').allowed()
      messageExpression: request.userInfo.username + ' may not get the Secret ' + request.namespace + '/' + object.spec.secretRef.name + ', which this Output names in spec.secretRef'
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-output-secret
spec:
  policyName: stackwire-output-secret
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-output-history
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - stackwire.dev
        apiVersions:
          - "*"
        operations:
          - UPDATE
        resources:
          - outputs
  matchConditions:
    - name: changes-history
      expression: "!(request.userInfo.username == 'system:serviceaccount:{{ .Release.Namespace }}:stackwire' || ((request.options.?fieldManager.orValue('') == 'stackwire' || has(request.options.preconditions)) && authorizer.group('').resource('serviceaccounts').namespace('{{ .Release.Namespace }}').name('stackwire').check('impersonate').allowed())) && !(object.?status.?revisions == oldObject.?status.?revisions && object.?status.?rollout == oldObject.?status.?rollout && object.?status.?recordedFor == oldObject.?status.?recordedFor)"
  validations:
    - expression: "!object.?status.?revisions.hasValue() && !object.?status.?rollout.hasValue() && !object.?status.?recordedFor.hasValue()"
      message: "only the controller may change status.revisions and status.rollout: use stackwire rollout, and leave status out of the manifest"
      reason: Forbidden
    - expression: "!has(object.spec.rollout) && !has(object.spec.keys) && !has(oldObject.spec.keys)"
      message: "importers depend on status.revisions and status.rollout, which this would drop: use kubectl apply or patch in place of replace"
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-output-history
spec:
  policyName: stackwire-output-history
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-template-revisions
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - stackwire.dev
        apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
          - DELETE
        resources:
          - templaterevisions
  validations:
    - expression: (request.userInfo.username == 'system:serviceaccount:{{ .Release.Namespace }}:stackwire' || ((request.options.?fieldManager.orValue('') == 'stackwire' || has(request.options.preconditions)) && authorizer.group('').resource('serviceaccounts').namespace('{{ .Release.Namespace }}').name('stackwire').check('impersonate').allowed()))
      message: "only the controller writes and deletes TemplateRevisions: edit the StackTemplate, or its revisionHistoryLimit"
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-template-revisions
spec:
  policyName: stackwire-template-revisions
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-deletion-protection
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - stackwire.dev
        apiVersions:
          - "*"
        operations:
          - DELETE
        resources:
          - stacks
  matchConditions:
    - name: is-protected
      expression: oldObject.spec.?deletionProtection.orValue(false) && !has(oldObject.metadata.deletionTimestamp)
  validations:
    - expression: has(namespaceObject.metadata.deletionTimestamp)
      messageExpression: "'the Stack ' + request.namespace + '/' + oldObject.metadata.name + ' has spec.deletionProtection: set that to false before you delete it'"
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-deletion-protection
spec:
  policyName: stackwire-deletion-protection
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-instance-ref
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - stackwire.dev
        apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        resources:
          - stacks
  matchConditions:
    - name: changes-instance-ref
      expression: "oldObject == null ? has(object.spec.instanceRef) : object.spec.?instanceRef != oldObject.spec.?instanceRef"
  validations:
    - expression: (request.userInfo.username == 'system:serviceaccount:{{ .Release.Namespace }}:stackwire' || ((request.options.?fieldManager.orValue('') == 'stackwire' || has(request.options.preconditions)) && authorizer.group('').resource('serviceaccounts').namespace('{{ .Release.Namespace }}').name('stackwire').check('impersonate').allowed()))
      message: "only the controller may set or change spec.instanceRef: create or restore the instance, and its Stack follows"
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-instance-ref
spec:
  policyName: stackwire-instance-ref
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-template-api
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups:
          - stackwire.dev
        apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        resources:
          - stacktemplates
  matchConditions:
    - name: changes-api
      expression: "oldObject == null ? has(object.spec.api) : object.spec.?api != oldObject.spec.?api"
  validations:
    - expression: authorizer.group('apiextensions.k8s.io').resource('customresourcedefinitions').check('create').allowed()
      messageExpression: request.userInfo.username + ' may not create customresourcedefinitions, which setting or changing spec.api takes'
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stackwire-template-api
spec:
  policyName: stackwire-template-api
  validationActions:
    - Deny
{{- end }}
