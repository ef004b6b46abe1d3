import type { Schema } from '../../../packages/api/src/schema/fields.ts';
import type { Json, JsonObject } from '../../../packages/expr/src/json.ts';

const group = (properties: Record<string, Schema>): Schema => ({ type: 'object', properties });
const flag = (description: string, value: boolean): Schema => ({ type: 'boolean', description, default: value });
const strings: Schema = { type: 'array', items: { type: 'string' } };
const anyMap: Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

function text(description: string, value = '', more: Schema = {}): Schema {
  return { type: 'string', description, default: value, ...more };
}

function count(description: string, value: number, more: Schema = {}): Schema {
  return { type: 'integer', description, default: value, minimum: 1, ...more };
}

function port(description: string, value: number): Schema {
  return count(description, value, { minimum: 1024, maximum: 65_535 });
}

function labels(description: string, value: JsonObject = {}): Schema {
  return { type: 'object', description, default: value, additionalProperties: { type: 'string' } };
}

function map(description: string, value: JsonObject = {}): Schema {
  return { ...anyMap, description, default: value };
}

function list(description: string, value: Json[] = [], items = anyMap): Schema {
  return { type: 'array', description, default: value, items };
}

const controller = {
  replicaCount: count('One replica is active. The others serve the webhook and stand by.', 2, { minimum: 0 }),
  allowRemoteClusters: flag('Lets Stacks read other clusters with `kubeconfigSecretRef`.', false),
  allowRemoteWrites: flag('Lets Stacks `apply` and `patch` in other clusters. Needs `allowRemoteClusters` too.', false),
  clusterName: text('Marks what is written to other clusters. If empty, the UID of `kube-system`.', '', {
    pattern: '^([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)?$',
  }),
  logLevel: text('The least severe level that is logged.', 'info', {
    enum: ['trace', 'debug', 'info', 'warn', 'error'],
  }),
  concurrency: count('How many Stacks are reconciled at once.', 32),
  resyncSeconds: count('How often each Stack is run again with no change seen.', 600),
  leaseSeconds: count('How long a standby waits for a silent active replica before it takes over.', 15),
  teardownGraceSeconds: count('How long a refused teardown is retried before the Stack is let go.', 300),
  extraArgs: list('More arguments for `stackwire controller`.', [], { type: 'string' }),
  extraEnv: list('More environment variables for the container.'),
};

const cluster = {
  crds: group({
    enabled: flag('Installs the CRDs and their admission policies. Turn off if `stackwire install` does that.', true),
  }),
  inlineReferences: group({
    enabled: flag(
      'Fills fields of objects labelled `stackwire.dev/fill` from Outputs, at admission. The cluster must serve MutatingAdmissionPolicy.',
      false,
    ),
  }),
  rbac: group({
    aggregate: flag('Adds Stacks and Outputs to the built-in `view`, `edit` and `admin` roles.', true),
    watch: list(
      'The kinds that the controller may list and watch. A change to a member of another kind waits for the next resync.',
      [{ apiGroups: ['*'], resources: ['*'] }],
      { ...group({ apiGroups: strings, resources: strings }), required: ['apiGroups', 'resources'] },
    ),
  }),
  webhook: group({
    enabled: flag('Refuses a Stack or StackTemplate with a static fault when it is applied.', true),
    port: port('The port of the webhook in the Pod.', 9443),
    timeoutSeconds: count('How long the API server waits before it admits the object unchecked.', 5, { maximum: 30 }),
    url: text('Where the API server reaches a controller that runs outside the cluster. Replaces the Service.', '', {
      pattern: '^(https://.+)?$',
    }),
  }),
  metrics: group({
    port: port('The port of `/metrics`, `/healthz` and `/readyz`.', 8080),
    serviceMonitor: group({
      enabled: flag('Creates a ServiceMonitor for the Prometheus Operator.', false),
      labels: labels('Labels by which Prometheus selects it.'),
      interval: text('How often to scrape.', '30s', { pattern: '^([0-9]+(ms|s|m|h))+$' }),
    }),
    prometheusRule: group({
      enabled: flag('Creates a PrometheusRule with the alerts.', false),
      labels: labels('Labels by which Prometheus selects it.'),
    }),
    dashboard: group({
      enabled: flag('Creates a ConfigMap with the Grafana dashboard.', false),
      labels: labels("Labels by which Grafana's sidecar finds it.", { grafana_dashboard: '1' }),
      namespace: text("Its namespace. Defaults to the release's."),
    }),
  }),
};

const pod = {
  image: group({
    repository: text('Where you pushed the image.', 'stackwire'),
    tag: text("Defaults to the chart's `appVersion`."),
    digest: text('Pins the image.', '', { pattern: '^(sha256:[0-9a-f]{64})?$' }),
    pullPolicy: text('When to pull it.', 'IfNotPresent', { enum: ['Always', 'IfNotPresent', 'Never'] }),
  }),
  imagePullSecrets: list('Secrets to pull the image with, each as `{name}`.'),
  resources: map("The container's requests and limits.", {
    requests: { cpu: '100m', memory: '256Mi' },
    limits: { memory: '1Gi' },
  }),
  podSecurityContext: map("The Pod's security context. The user and group come from the image.", {
    runAsNonRoot: true,
    seccompProfile: { type: 'RuntimeDefault' },
  }),
  securityContext: map("The container's security context.", {
    allowPrivilegeEscalation: false,
    readOnlyRootFilesystem: true,
    capabilities: { drop: ['ALL'] },
  }),
  podDisruptionBudget: group({ enabled: flag('Lets a drain evict one replica at a time.', true) }),
  priorityClassName: text("The Pods' PriorityClass."),
  nodeSelector: labels('Labels that a node must have.', { 'kubernetes.io/os': 'linux' }),
  tolerations: list('Taints that the Pods tolerate.'),
  affinity: map("The Pods' affinity."),
  topologySpreadConstraints: list('By default the replicas prefer different nodes.', [
    {
      maxSkew: 1,
      topologyKey: 'kubernetes.io/hostname',
      whenUnsatisfiable: 'ScheduleAnyway',
      labelSelector: { matchLabels: { 'app.kubernetes.io/name': 'stackwire' } },
    },
  ]),
  podLabels: labels('More labels for the Pods.'),
  podAnnotations: labels('Annotations for the Pods.'),
  commonLabels: labels('More labels for every object.'),
};

/** A parent chart sets these, and the schema would refuse them. With no default, they are not documented. */
const asSubchart: Record<string, Schema> = { global: anyMap, enabled: { type: 'boolean' } };

/** The one source of values.yaml, its schema and its reference page. */
export const VALUES = group({ ...controller, ...cluster, ...pod, ...asSubchart });
