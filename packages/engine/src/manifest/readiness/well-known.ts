import { conditionOf, dig, holds, textAt } from '@stackwire/api/kubernetes';
import { byConditions, outOfDate, quote, type Rule } from './conditions.ts';
import { policy, route } from './gateway-api.ts';

const reportsNothing: Rule = () => undefined;

const requires =
  (...types: string[]): Rule =>
  (object, schema) =>
    byConditions(object, schema, types);

const helmRepository: Rule = (object, schema) =>
  dig(object, 'spec', 'type') === 'oci' ? undefined : byConditions(object, schema);

/** Contour may add the load balancer's address to the default status before it has judged the proxy. */
const httpProxy: Rule = (object, schema) =>
  byConditions(object, schema, dig(object, 'status', 'currentStatus') === 'valid' ? [] : ['Valid']);

/** From v1beta2 on, `Available` takes the place of `Ready`. */
const clusterApi: Rule = (object, schema) => {
  const hasReady = object.apiVersion.endsWith('/v1beta1') || conditionOf(object, 'Ready') !== undefined;
  const rolling = holds(object, 'RollingOut') ? { why: quote(object, 'RollingOut') } : undefined;
  return byConditions(object, schema, [hasReady ? 'Ready' : 'Available']) ?? rolling;
};

const argoRollout: Rule = (object, schema) => {
  const phase = textAt(object, 'status', 'phase');
  if (phase === undefined || phase === 'Healthy') return byConditions(object, schema);
  return outOfDate(object) ?? { why: `is in the phase ${phase.slice(0, 80)}`, failed: phase === 'Degraded' };
};

const configConnector: Rule = (object) =>
  outOfDate(object) ?? (dig(object, 'status', 'healthy') === true ? undefined : { why: 'is not healthy' });

/** Custom kinds that the rule for any kind would misjudge, by `Kind.group`. */
export const WELL_KNOWN: readonly (readonly [RegExp, Rule])[] = [
  [/^(HTTP|GRPC|TLS|TCP|UDP)Route\.gateway\.networking\.k8s\.io$/, route],
  [/^\w+Policy\.gateway\.networking\.(x-)?k8s\.io$/, policy],
  [/^\w+\.(networking|security|telemetry|extensions)\.istio\.io$/, reportsNothing],
  [/^HTTPProxy\.projectcontour\.io$/, httpProxy],
  [/^HelmRepository\.source\.toolkit\.fluxcd\.io$/, helmRepository],
  [/^(Provider|Configuration|Function)\.pkg\.crossplane\.io$/, requires('Installed', 'Healthy')],
  [/^CompositeResourceDefinition\.apiextensions\.crossplane\.io$/, requires('Established')],
  [/^(Cluster)?ProviderConfig\.[\w.-]+\.(crossplane|upbound)\.io$/, reportsNothing],
  [/^(Cluster|MachineDeployment|KubeadmControlPlane\.controlplane)\.cluster\.x-k8s\.io$/, clusterApi],
  [/^ConfigConnector(Context)?\.core\.cnrm\.cloud\.google\.com$/, configConnector],
  [/^Rollout\.argoproj\.io$/, argoRollout],
];
