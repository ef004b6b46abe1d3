# Generated from tools/generate/api/chart-values.ts by ./dev generate.

# One replica is active. The others serve the webhook and stand by.
replicaCount: 2

# Lets Stacks read other clusters with `kubeconfigSecretRef`.
allowRemoteClusters: false

# Lets Stacks `apply` and `patch` in other clusters. Needs `allowRemoteClusters` too.
allowRemoteWrites: false

# Marks what is written to other clusters. If empty, the UID of `kube-system`.
clusterName: ""

# The least severe level that is logged.
logLevel: info

# How many Stacks are reconciled at once.
concurrency: 32

# How often each Stack is run again with no change seen.
resyncSeconds: 600

# How long a standby waits for a silent active replica before it takes over.
leaseSeconds: 15

# How long a refused teardown is retried before the Stack is let go.
teardownGraceSeconds: 300

# More arguments for `stackwire controller`.
extraArgs: []

# More environment variables for the container.
extraEnv: []

crds:
  # Installs the CRDs and their admission policies. Turn off if `stackwire install` does that.
  enabled: true

inlineReferences:
  # Fills fields of objects labelled `stackwire.dev/fill` from Outputs, at admission. The cluster must serve MutatingAdmissionPolicy.
  enabled: false

rbac:
  # Adds Stacks and Outputs to the built-in `view`, `edit` and `admin` roles.
  aggregate: true
  # The kinds that the controller may list and watch. A change to a member of another kind waits for the next resync.
  watch:
    - apiGroups:
        - "*"
      resources:
        - "*"

webhook:
  # Refuses a Stack or StackTemplate with a static fault when it is applied.
  enabled: true
  # The port of the webhook in the Pod.
  port: 9443
  # How long the API server waits before it admits the object unchecked.
  timeoutSeconds: 5
  # Where the API server reaches a controller that runs outside the cluster. Replaces the Service.
  url: ""

metrics:
  # The port of `/metrics`, `/healthz` and `/readyz`.
  port: 8080
  serviceMonitor:
    # Creates a ServiceMonitor for the Prometheus Operator.
    enabled: false
    # Labels by which Prometheus selects it.
    labels: {}
    # How often to scrape.
    interval: 30s
  prometheusRule:
    # Creates a PrometheusRule with the alerts.
    enabled: false
    # Labels by which Prometheus selects it.
    labels: {}
  dashboard:
    # Creates a ConfigMap with the Grafana dashboard.
    enabled: false
    # Labels by which Grafana's sidecar finds it.
    labels:
      grafana_dashboard: "1"
    # Its namespace. Defaults to the release's.
    namespace: ""

image:
  # Where you pushed the image.
  repository: stackwire
  # Defaults to the chart's `appVersion`.
  tag: ""
  # Pins the image.
  digest: ""
  # When to pull it.
  pullPolicy: IfNotPresent

# Secrets to pull the image with, each as `{name}`.
imagePullSecrets: []

# The container's requests and limits.
resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 1Gi

# The Pod's security context. The user and group come from the image.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault

# The container's security context.
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop:
      - ALL

podDisruptionBudget:
  # Lets a drain evict one replica at a time.
  enabled: true

# The Pods' PriorityClass.
priorityClassName: ""

# Labels that a node must have.
nodeSelector:
  kubernetes.io/os: linux

# Taints that the Pods tolerate.
tolerations: []

# The Pods' affinity.
affinity: {}

# By default the replicas prefer different nodes.
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels:
        app.kubernetes.io/name: stackwire

# More labels for the Pods.
podLabels: {}

# Annotations for the Pods.
podAnnotations: {}

# More labels for every object.
commonLabels: {}
