import { existsSync, readFileSync } from 'node:fs';
import { documentsOf, type Live } from '../../tools/cluster/objects.ts';
import { inRepository } from '../../tools/cluster/repository.ts';

/** What an operator that the test cluster lacks would do once a Stack has made an object. */
export interface Reaction {
  /** Absent for a cluster-scoped object. */
  namespace?: string;
  /** `Kind/name`. */
  ref: string;
  /** The status to write, given the live object. */
  status: (object: Live) => object;
  /** An object that the operator makes before it writes that status. */
  makes?: Live;
}

/** The scene in which the Stacks of a folder in examples/ all become Ready. */
export interface Recipe {
  /** Files in test/crds, without `.yaml`. */
  crds: string[];
  /** In the order in which their objects come to exist. */
  reactions: Reaction[];
}

export const READY = { conditions: [{ type: 'Ready', status: 'True', reason: 'UpToDate', message: '' }] };

export const ready = (): object => READY;

/** As Config Connector and Knative report. */
export const reconciled = ({ metadata }: Live): object => ({ ...READY, observedGeneration: metadata.generation });

export function rolledOut({ metadata, spec: { replicas } }: Live): object {
  const counts = { replicas, updatedReplicas: replicas, readyReplicas: replicas, availableReplicas: replicas };
  return { observedGeneration: metadata.generation, ...counts };
}

export const loadBalancerAt = (ip: string): object => ({ loadBalancer: { ingress: [{ ip }] } });

/** A Certificate's condition says which generation it was issued for. */
export function issued({ metadata }: Live): object {
  return { conditions: [{ ...READY.conditions[0], observedGeneration: metadata.generation }] };
}

export function supervisorTls(authority: string): Live {
  const data = { 'ca.crt': btoa(authority), 'tls.key': btoa('the private key of the supervisor') };
  return { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'supervisor-tls', namespace: 'supervisor' }, data };
}

const authenticating = (): object => ({
  phase: 'Ready',
  conditions: [{ ...READY.conditions[0], lastTransitionTime: '2025-01-01T00:00:00Z' }],
});

export const RECIPES = {
  'redis-env': {
    crds: ['redisinstance'],
    reactions: [{ namespace: 'storefront', ref: 'Deployment/web', status: rolledOut }],
  },
  'sql-service': { crds: ['sqlinstance'], reactions: [] },
  'password-rotation': {
    crds: [],
    reactions: [
      { namespace: 'ledger-staging', ref: 'Deployment/ledger', status: rolledOut },
      { namespace: 'ledger-production', ref: 'Deployment/ledger', status: rolledOut },
    ],
  },
  capabilities: {
    crds: ['issuer', 'clusterissuer', 'certificate'],
    reactions: [
      { namespace: 'portal', ref: 'Issuer/portal', status: ready },
      { namespace: 'portal', ref: 'Certificate/portal', status: issued },
    ],
  },
  'cluster-dns': { crds: ['awscluster', 'dnsendpoint'], reactions: [] },
  'default-domain': { crds: [], reactions: [] },
  'jwt-authenticator': {
    crds: ['issuer', 'certificate', 'jwtauthenticator'],
    reactions: [
      { namespace: 'supervisor', ref: 'Service/supervisor', status: () => loadBalancerAt('203.0.113.30') },
      { namespace: 'supervisor', ref: 'Issuer/supervisor', status: ready },
      { namespace: 'supervisor', ref: 'Certificate/supervisor', status: issued, makes: supervisorTls('first CA') },
      { ref: 'JWTAuthenticator/supervisor', status: authenticating },
    ],
  },
  'pod-census': { crds: [], reactions: [] },
  'admission-policy': { crds: ['akri-configuration'], reactions: [] },
  overlay: { crds: [], reactions: [{ namespace: 'adapters', ref: 'Deployment/adapter', status: rolledOut }] },
  'team-template': { crds: [], reactions: [{ namespace: 'checkout', ref: 'Deployment/api', status: rolledOut }] },
  'namespace-accounts': { crds: [], reactions: [] },
  'patch-field': { crds: ['computeaddress', 'dnsrecordset'], reactions: [] },
  'inline-reference': { crds: ['computeaddress', 'dnsrecordset'], reactions: [] },
  'log-sink': {
    crds: ['bigquerydataset', 'logginglogsink'],
    reactions: [
      { namespace: 'audit-logs', ref: 'BigQueryDataset/audit', status: reconciled },
      {
        namespace: 'audit-logs',
        ref: 'LoggingLogSink/audit',
        status: (sink) => ({ ...reconciled(sink), writerIdentity: 'serviceAccount:sink-1@logging.example.com' }),
      },
    ],
  },
  cdk8s: { crds: [], reactions: [] },
} satisfies Record<string, Recipe>;

export type RecipeName = keyof typeof RECIPES;

export const RECIPE_NAMES = Object.keys(RECIPES) as RecipeName[];

/** The documents of one of a recipe's files. None if it has no such file. */
export function manifestsOf(recipe: RecipeName, file: 'accounts' | 'existing' | 'template' | 'stacks'): Live[] {
  const path = inRepository('examples', recipe, `${file}.yaml`);
  return existsSync(path) ? documentsOf(readFileSync(path, 'utf8')) : [];
}

export function crdText(name: string): string {
  return readFileSync(inRepository('test/crds', `${name}.yaml`), 'utf8');
}
