import { expect, test } from 'vitest';
import { unreadiness } from './readiness.ts';

const GROUPS = {
  Deployment: 'apps/v1',
  StatefulSet: 'apps/v1',
  DaemonSet: 'apps/v1',
  ReplicaSet: 'apps/v1',
  Job: 'batch/v1',
  CustomResourceDefinition: 'apiextensions.k8s.io/v1',
  Widget: 'example.com/v1',
};

function verdict(kind: string, status, spec = {}, metadata = {}, schema = {}) {
  const object = {
    apiVersion: GROUPS[kind] ?? 'v1',
    kind,
    metadata: { name: 'x', generation: 2, ...metadata },
    spec,
    status,
  };
  const unready = unreadiness(object, {
    schema: { ...(kind === 'Widget' && { crd: { printedConditions: [] } }), ...schema },
  });
  return unready === undefined ? 'ready' : unready.failed ? 'failed' : 'waiting';
}

const has = (type: string, status = 'True', more = {}) => ({ conditions: [{ type, status, ...more }] });
const rolled = { observedGeneration: 2, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
const scheduled = {
  observedGeneration: 2,
  desiredNumberScheduled: 2,
  updatedNumberScheduled: 2,
  numberReady: 2,
  numberAvailable: 2,
};
const revisions = (updateRevision: string) => ({ currentRevision: 'a', updateRevision });
const overdue = has('Progressing', 'False', { reason: 'ProgressDeadlineExceeded' });

test.each<[string, string, object, object?]>([
  ['ready', 'Deployment', rolled],
  ['waiting', 'Deployment', {}],
  ['waiting', 'Deployment', {}, { replicas: 0 }],
  ['ready', 'Deployment', { observedGeneration: 2 }, { replicas: 0 }],
  ['waiting', 'Deployment', { ...rolled, observedGeneration: 1 }],
  ['waiting', 'Deployment', { ...rolled, updatedReplicas: 0 }],
  ['waiting', 'Deployment', { ...rolled, replicas: 2 }],
  ['waiting', 'Deployment', { ...rolled, ...has('Available', 'False') }],
  ['failed', 'Deployment', overdue],
  ['waiting', 'Deployment', { ...overdue, observedGeneration: 1 }],
  ['ready', 'StatefulSet', rolled],
  ['ready', 'StatefulSet', { ...rolled, ...revisions('a') }],
  ['waiting', 'StatefulSet', { ...rolled, updatedReplicas: 0 }],
  ['waiting', 'StatefulSet', { ...rolled, ...revisions('b') }],
  [
    'ready',
    'StatefulSet',
    { ...rolled, ...revisions('b'), updatedReplicas: 0 },
    { updateStrategy: { rollingUpdate: { partition: 1 } } },
  ],
  ['ready', 'StatefulSet', { ...rolled, ...revisions('b') }, { updateStrategy: { type: 'OnDelete' } }],
  ['waiting', 'StatefulSet', { ...rolled, availableReplicas: 0 }, { minReadySeconds: 5 }],
  ['ready', 'StatefulSet', rolled, { minReadySeconds: 5 }],
  ['ready', 'Deployment', rolled, { paused: true }],
  ['ready', 'DaemonSet', scheduled],
  ['waiting', 'DaemonSet', { ...scheduled, numberAvailable: 1 }],
  ['waiting', 'DaemonSet', { desiredNumberScheduled: 0 }],
  ['ready', 'DaemonSet', { desiredNumberScheduled: 0, observedGeneration: 2 }],
  ['ready', 'ReplicaSet', rolled],
  ['waiting', 'Job', { active: 1, failed: 1 }],
  ['ready', 'Job', has('Complete')],
  ['failed', 'Job', has('Failed')],
  ['waiting', 'Pod', { phase: 'Running' }],
  ['ready', 'Pod', has('Ready', 'True', { observedGeneration: 1 })],
  ['ready', 'Pod', { phase: 'Succeeded', ...has('Ready', 'False') }],
  ['failed', 'Pod', { phase: 'Failed' }],
  ['failed', 'Pod', { containerStatuses: [{ state: { waiting: { reason: 'CrashLoopBackOff' } } }] }],
  ['waiting', 'PersistentVolumeClaim', { phase: 'Pending' }],
  ['ready', 'PersistentVolumeClaim', { phase: 'Bound' }],
  ['ready', 'Service', {}],
  ['waiting', 'Service', { loadBalancer: {} }, { type: 'LoadBalancer' }],
  ['ready', 'Service', { loadBalancer: { ingress: [{ hostname: 'a' }] } }, { type: 'LoadBalancer' }],
  ['waiting', 'CustomResourceDefinition', {}],
  ['ready', 'CustomResourceDefinition', has('Established')],
  ['failed', 'CustomResourceDefinition', has('NamesAccepted', 'False')],
  ['ready', 'Widget', {}],
  ['ready', 'Widget', has('Degraded', 'False')],
  ['waiting', 'Widget', has('Ready', 'Unknown')],
  ['waiting', 'Widget', has('Synced', 'False')],
  ['waiting', 'Widget', has('Ready', 'True', { observedGeneration: 1 })],
  ['waiting', 'Widget', has('Reconciling')],
  ['failed', 'Widget', has('Stalled')],
  ['waiting', 'Widget', has('Stalled', 'True', { observedGeneration: 1 })],
  ['ready', 'Widget', has('Released', 'True', { observedGeneration: 1 })],
  ['waiting', 'Widget', { observedGeneration: '1' }],
  ['waiting', 'Widget', has('Ready', 'True', { observedGeneration: '1' })],
  ['ready', 'Widget', { observedGeneration: '2' }],
  ['ready', 'Widget', { observedGeneration: '1e0' }],
  ['ready', 'Widget', { observedGeneration: '' }],
  ['waiting', 'Widget', has('Accepted', 'False')],
  ['waiting', 'Widget', has('Programmed', 'Unknown')],
  ['waiting', 'Widget', has('Valid', 'True', { observedGeneration: 1 })],
  [
    'ready',
    'Widget',
    {
      conditions: [
        { type: 'Ready', status: 'True' },
        { type: 'Valid', status: 'False' },
      ],
    },
  ],
  ['ready', 'Widget', { conditions: 'not a list' }],
])('%s: a %s with the status %j', (expected, kind, status, spec) => {
  expect(verdict(kind, status, spec)).toBe(expected);
});

test('a terminating object is not ready', () => {
  expect(verdict('ConfigMap', {}, {}, { deletionTimestamp: '2030-01-01T00:00:00Z' })).toBe('waiting');
});

test('only a custom resource whose schema declares conditions waits for a first status', () => {
  const schema = { properties: { status: { properties: { conditions: {} } } } };
  expect(verdict('Widget', {}, {}, {}, schema)).toBe('waiting');
  expect(verdict('Widget', { host: 'a' }, {}, {}, schema)).toBe('ready');
  expect(verdict('Namespace', {}, {}, {}, schema)).toBe('ready');
});

test('defaults at any depth are not a first status', () => {
  const sync = { default: {}, properties: { state: { default: 'New' } } };
  const schema = { properties: { status: { default: { phase: 'New' }, properties: { conditions: {}, sync } } } };
  expect(verdict('Widget', { phase: 'New', sync: { state: 'New' } }, {}, {}, schema)).toBe('waiting');
  expect(verdict('Widget', { phase: 'New', sync: { state: 'Done' } }, {}, {}, schema)).toBe('ready');
});

test('only a deciding condition has to be present because the CRD names it', () => {
  const printing = (...printedConditions: string[]) => ({ crd: { printedConditions } });
  expect(verdict('Widget', has('Synced'), {}, {}, printing('Ready'))).toBe('waiting');
  expect(verdict('Widget', has('Ready'), {}, {}, printing('Ready', 'Paused', 'Accepted'))).toBe('ready');
  const defaulting = { properties: { status: { default: has('Programmed', 'Unknown') } } };
  expect(verdict('Widget', has('Accepted'), {}, {}, defaulting)).toBe('waiting');
});
