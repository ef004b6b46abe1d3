apiVersion: apps/v1
kind: Deployment
metadata:
  name: stackwire
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "stackwire.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicaCount }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: {{ if gt (int .Values.replicaCount) 1 }}1{{ else }}0{{ end }}}
  selector:
    matchLabels:
      {{- include "stackwire.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "stackwire.labels" . | fromYaml) (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: stackwire
      enableServiceLinks: false
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" }}
      {{- with get $.Values $field }}
      {{ $field }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      {{- with .Values.podSecurityContext }}
      securityContext:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: controller
          image: {{ include "stackwire.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - controller
            - --namespace={{ .Release.Namespace }}
            - --identity=$(POD_NAME)
            - --listen=:{{ .Values.metrics.port }}
            {{- if .Values.webhook.enabled }}
            - --webhook-listen=:{{ .Values.webhook.port }}
            {{- end }}
            {{- if .Values.allowRemoteClusters }}
            - --allow-remote-clusters
            {{- end }}
            {{- if .Values.allowRemoteWrites }}
            - --allow-remote-writes
            {{- end }}
            {{- with .Values.clusterName }}
            - {{ printf "--cluster-name=%s" . | quote }}
            {{- end }}
            - --log-level={{ .Values.logLevel }}
            - --concurrency={{ int .Values.concurrency }}
            - --resync-seconds={{ int .Values.resyncSeconds }}
            - --lease-seconds={{ int .Values.leaseSeconds }}
            - --teardown-grace-seconds={{ int .Values.teardownGraceSeconds }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            {{- if ((.Values.resources).limits).memory }}
            - name: STACKWIRE_MEMORY_LIMIT_MIB
              valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: metrics, containerPort: {{ .Values.metrics.port }}}
            {{- if .Values.webhook.enabled }}
            - {name: webhook, containerPort: {{ .Values.webhook.port }}}
            {{- end }}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 1
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- range $field := list "resources" "securityContext" }}
          {{- with get $.Values $field }}
          {{ $field }}:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- end }}
