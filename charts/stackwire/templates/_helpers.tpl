{{/* A cluster runs one Stackwire, so no name or selector depends on the release. */}}
{{- define "stackwire.selectorLabels" -}}
app.kubernetes.io/name: stackwire
{{- end }}

{{- define "stackwire.labels" -}}
{{- $version := .Chart.Version | replace "+" "_" -}}
{{- $own := dict
  "app.kubernetes.io/name" "stackwire"
  "app.kubernetes.io/instance" .Release.Name
  "app.kubernetes.io/version" .Chart.AppVersion
  "app.kubernetes.io/managed-by" .Release.Service
  "helm.sh/chart" (printf "%s-%s" .Chart.Name $version | trunc 63 | trimAll "-_.") -}}
{{- toYaml (merge $own (.Values.commonLabels | default dict)) -}}
{{- end }}

{{/* Metadata of what outlives the release. */}}
{{- define "stackwire.kept" -}}
labels:
  {{- include "stackwire.labels" . | nindent 2 }}
annotations:
  helm.sh/resource-policy: keep
  argocd.argoproj.io/sync-options: Delete=false,Prune=false
{{- end }}

{{- define "stackwire.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}{{ with .Values.image.digest }}@{{ . }}{{ end }}
{{- end }}

{{- define "stackwire.mutatingPolicyVersion" -}}
{{- if .Capabilities.APIVersions.Has "admissionregistration.k8s.io/v1/MutatingAdmissionPolicy" -}}
admissionregistration.k8s.io/v1
{{- else if .Capabilities.APIVersions.Has "admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicy" -}}
admissionregistration.k8s.io/v1beta1
{{- else -}}
{{- fail "inlineReferences.enabled needs MutatingAdmissionPolicy, which this cluster does not serve. On Kubernetes 1.34, turn on the feature gate of that name and the API admissionregistration.k8s.io/v1beta1. To helm template, pass --api-versions admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicy." -}}
{{- end -}}
{{- end }}
