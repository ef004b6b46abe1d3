import { describe, expect, test } from 'vitest';
import { unreadiness } from '../readiness.ts';

/** Conditions of generation 2, the current one, written `Type`, `Type=False` or `Type@1`. */
function has(...written: string[]) {
  const conditions = written.map((text) => {
    const [, type, status = 'True', generation = '2'] = /^(\w+)(?:=(\w+))?(?:@(\d))?$/.exec(text) ?? [];
    return { type, status, observedGeneration: Number(generation) };
  });
  return { conditions };
}

/** A CRD that declares `status.conditions`, with the conditions that it prints and its default status. */
function crd(printedConditions: string[] = [], initial?: object) {
  return { crd: { printedConditions }, properties: { status: { default: initial, properties: { conditions: {} } } } };
}

/** `ready`, or part of the message, after `failed: ` if waiting will not help; the status; more of the object. */
type Row = [expected: string, status: object | undefined, more?: object];

function kind(type: string, schema: object, rows: Row[]) {
  const [apiVersion = '', name = ''] = type.split(' ');
  describe(type, () =>
    test.each(rows)('%s, with the status %j', (expected, status, more: any = {}) => {
      const metadata = { name: 'x', namespace: 'shop', generation: 2, ...more.metadata };
      const unready = unreadiness({ apiVersion, kind: name, status, ...more, metadata }, { schema });
      if (expected === 'ready') expect(unready).toBeUndefined();
      else expect(unready?.why).toContain(expected.replace('failed: ', ''));
      expect(unready?.failed ?? false).toBe(expected.startsWith('failed: '));
    }),
  );
}

const pending = has('Accepted=Unknown', 'Programmed=Unknown');
kind('gateway.networking.k8s.io/v1 Gateway', crd(['Programmed'], pending), [
  ['no status yet', pending],
  ['no Programmed condition', has('Accepted')],
  ['Programmed=False', has('Accepted', 'Programmed=False')],
  ['generation 2', has('Accepted', 'Programmed@1')],
  ['ready', has('Accepted', 'Programmed')],
]);
kind('gateway.networking.k8s.io/v1 GatewayClass', crd(['Accepted'], has('Accepted=Unknown')), [
  ['Accepted=False', has('Accepted=False')],
  ['ready', has('Accepted', 'SupportedVersion=False')],
]);

const attached = (...parentRefs: object[]) => ({ spec: { parentRefs } });
const parents = (...reports: [object, ...string[]][]) => ({
  parents: reports.map(([parentRef, ...conditions]) => ({ parentRef, ...has(...conditions) })),
});
const [edge, inner] = [{ name: 'edge' }, { name: 'inner' }];
const [http, https] = [
  { ...edge, sectionName: 'http' },
  { ...edge, sectionName: 'https' },
];
kind('gateway.networking.k8s.io/v1 HTTPRoute', {}, [
  ['not accepted by spec.parentRefs[0]', undefined, attached(edge)],
  ['ready', undefined, attached()],
  ['ready', parents([edge, 'Accepted', 'ResolvedRefs']), attached(edge)],
  ['ready', parents([{ ...edge, kind: 'Gateway', namespace: 'shop' }, 'Accepted']), attached(https)],
  ['not accepted', parents([{ ...edge, namespace: 'other' }, 'Accepted']), attached(edge)],
  ['not accepted', parents([edge, 'Accepted@1']), attached(edge)],
  ['not accepted by spec.parentRefs[1]', parents([edge, 'Accepted']), attached(edge, inner)],
  ['not accepted by spec.parentRefs[1]', parents([http, 'Accepted']), attached(http, https)],
  ['Accepted=False for spec.parentRefs[0]', parents([edge, 'Accepted=False']), attached(edge)],
  ['ResolvedRefs=False', parents([edge, 'Accepted', 'ResolvedRefs=False']), attached(edge)],
  ['ready', parents([edge, 'Accepted'], [inner, 'Accepted=False']), attached(edge)],
  ['ready', parents([edge, 'Accepted=False@1'], [edge, 'Accepted']), attached(edge)],
]);
kind('gateway.networking.k8s.io/v1 GRPCRoute', {}, [['not accepted', { parents: [] }, attached(edge)]]);
kind('gateway.networking.k8s.io/v1 BackendTLSPolicy', {}, [
  ['ready', undefined],
  ['Accepted=False', { ancestors: [has('Accepted'), has('Accepted=False')] }],
]);

const unobserved = { observedGeneration: -1 };
const observed = (...conditions: string[]) => ({ observedGeneration: 2, ...has(...conditions) });
kind('helm.toolkit.fluxcd.io/v2 HelmRelease', crd(['Ready'], unobserved), [
  ['no status yet', unobserved],
  ['ready', observed('Ready', 'Released@1')],
  ['generation 2', observed('Ready@1', 'Released')],
  ['Ready=False', { ...unobserved, ...has('Ready=False', 'Reconciling') }],
  ['Reconciling=True', observed('Ready', 'Reconciling')],
  ['failed: Stalled=True', observed('Ready=False', 'Stalled')],
  ['is suspended', { observedGeneration: 1, ...has('Ready@1') }, { spec: { suspend: true } }],
  ['ready', observed('Ready'), { spec: { suspend: true } }],
]);
kind('source.toolkit.fluxcd.io/v1 HelmRepository', crd(['Ready'], unobserved), [
  ['ready', unobserved, { spec: { type: 'oci' } }],
  ['no status yet', unobserved],
  ['ready', observed('Ready', 'ArtifactInStorage')],
]);

kind('cert-manager.io/v1 Certificate', crd(['Ready']), [
  ['no Ready condition', has('Issuing')],
  ['Ready=False', has('Issuing', 'Ready=False')],
  // The old certificate is good while it is being renewed.
  ['ready', has('Issuing', 'Ready')],
]);

kind('s3.aws.upbound.io/v1beta1 Bucket', crd(['Synced', 'Ready']), [
  ['no Ready condition', has('Synced')],
  ['Synced=False', has('Ready', 'Synced=False')],
  ['is paused', has('Ready', 'Synced=False'), { metadata: { annotations: { 'crossplane.io/paused': 'true' } } }],
  ['ready', has('Ready', 'Synced', 'LastAsyncOperation@1')],
]);
kind('aws.upbound.io/v1beta1 ProviderConfig', crd(), [['ready', undefined]]);
kind('pkg.crossplane.io/v1 Provider', crd(['Installed', 'Healthy']), [
  ['no Healthy condition', has('Installed')],
  ['Healthy=False', has('Installed', 'Healthy=False')],
  ['ready', has('Installed', 'Healthy')],
]);
kind('apiextensions.crossplane.io/v1 CompositeResourceDefinition', crd(['Established', 'Offered']), [
  ['Established=False', has('Established=False')],
  ['ready', has('Established')],
]);

kind('cluster.x-k8s.io/v1beta1 Cluster', crd(), [
  ['no Ready condition', { phase: 'Pending' }],
  ['is paused', undefined, { spec: { paused: true } }],
  ['ready', observed('Ready', 'ControlPlaneReady')],
]);
kind('cluster.x-k8s.io/v1beta2 Cluster', crd(['Available', 'Paused']), [
  ['no Available condition', observed('Paused=False')],
  ['Available=False', observed('Available=False', 'InfrastructureReady')],
  ['is paused', observed('Available@1', 'Paused')],
  ['ready', observed('Available', 'Paused=False')],
]);
kind('controlplane.cluster.x-k8s.io/v1beta2 KubeadmControlPlane', crd(['Available', 'Paused']), [
  ['RollingOut=True', observed('Available', 'RollingOut')],
  ['ready', observed('Available', 'RollingOut=False')],
]);

kind('sql.cnrm.cloud.google.com/v1beta1 SQLInstance', crd(['Ready']), [
  ['no status yet', undefined],
  ['generation 2', { observedGeneration: 1, conditions: [{ type: 'Ready', status: 'True' }] }],
  ['ready', { observedGeneration: 2, conditions: [{ type: 'Ready', status: 'True' }] }],
]);
kind('core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext', {}, [
  ['not healthy', undefined],
  ['ready', { healthy: true, observedGeneration: 2 }],
]);

kind('networking.istio.io/v1 VirtualService', crd(), [
  ['ready', undefined],
  ['ready', { observedGeneration: '1' }],
  ['terminating', undefined, { metadata: { deletionTimestamp: '2030-01-01T00:00:00Z' } }],
]);
kind('networking.istio.io/v1 Gateway', crd(), [['ready', undefined]]);
kind('security.istio.io/v1 AuthorizationPolicy', crd(), [['ready', undefined]]);

const unreconciled = { currentStatus: 'NotReconciled' };
kind('projectcontour.io/v1 HTTPProxy', crd([], unreconciled), [
  ['no status yet', unreconciled],
  ['no Valid condition', { ...unreconciled, loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } }],
  ['Valid=False', { currentStatus: 'invalid', ...has('Valid=False') }],
  ['generation 2', { currentStatus: 'valid', ...has('Valid@1') }],
  ['ready', { currentStatus: 'valid', ...has('Valid') }],
]);

kind('argoproj.io/v1alpha1 Rollout', crd(), [
  ['no status yet', undefined],
  ['generation 2', { observedGeneration: '1', phase: 'Healthy' }],
  ['generation 2', { observedGeneration: '1', phase: 'Degraded' }],
  ['phase Progressing', { observedGeneration: '2', phase: 'Progressing' }],
  ['is paused', { observedGeneration: '2', phase: 'Paused' }],
  ['failed: phase Degraded', { observedGeneration: '2', phase: 'Degraded' }],
  ['ready', { observedGeneration: '2', phase: 'Healthy' }],
]);
