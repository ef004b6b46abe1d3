apiVersion: v1
kind: Service
metadata:
  name: stackwire-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  selector:
    {{- include "stackwire.selectorLabels" . | nindent 4 }}
  ports:
    - {name: metrics, port: {{ .Values.metrics.port }}, targetPort: metrics}
{{- if .Values.metrics.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: stackwire
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- mergeOverwrite (include "stackwire.labels" . | fromYaml) (.Values.metrics.serviceMonitor.labels | default dict) | toYaml | nindent 4 }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "stackwire.selectorLabels" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - port: metrics
      interval: {{ .Values.metrics.serviceMonitor.interval }}
      # Otherwise the controller's namespace would replace each Stack's in the `namespace` label.
      honorLabels: true
      # For a Prometheus that overrides honorLabels. The source label stays: one that also enforces `namespace` undoes this.
      metricRelabelings:
        - {action: replace, sourceLabels: [exported_namespace], regex: (.+), targetLabel: namespace}
{{- end }}
