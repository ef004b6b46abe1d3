import { expect, test } from 'vitest';
import { inRemovalOrder, withInstancesFirst } from './removal-order.ts';
import { propagationFor } from './workloads.ts';

const template = { spec: { containers: [] } };

test.each([
  ['batch/v1', 'CronJob', {}, 'Foreground'],
  ['argoproj.io/v1alpha1', 'Rollout', { template }, 'Foreground'],
  ['keda.sh/v1alpha1', 'ScaledJob', { jobTargetRef: { template } }, 'Foreground'],
  ['example.com/v1', 'Deployment', { size: 1 }, 'Background'],
  ['stackwire.dev/v1alpha1', 'Stack', { params: { template } }, 'Background'],
  ['v1', 'Pod', template.spec, 'Background'],
])('%s %s is deleted in the foreground only if it owns Pods', (apiVersion, kind, spec, expected) => {
  expect(propagationFor({ apiVersion, kind, metadata: { name: 'a' }, spec })).toBe(expected);
});

test('instances rise above the workloads once, and keep their order and their dependents', () => {
  const entry = (apiVersion, kind, name, layer) => ({ apiVersion, kind, name, member: name, layer });
  const crd = entry('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', 0);
  const entries = [
    entry('v1', 'ConfigMap', 'settings', 0),
    entry('example.com/v1', 'Widget', 'first', 0),
    entry('example.com/v1', 'Widget', 'second', 1),
    entry('apps/v1', 'Deployment', 'operator', 1),
    entry('v1', 'ConfigMap', 'report', 2),
  ];
  const ordered = withInstancesFirst(entries, [crd, ...entries]);
  const layers = inRemovalOrder(ordered).map((layer) => layer.map(({ name }) => name).join());
  expect(layers).toEqual(['report', 'second', 'first', 'operator', 'settings']);
  expect(withInstancesFirst(ordered, [crd, ...ordered])).toBe(ordered);
});
