import type { X509Certificate } from 'node:crypto';
import type { ObjectMeta } from '@stackwire/api';
import type { Resource } from '@stackwire/api/kubernetes';
import { readBundle } from './certificate.ts';

export const CONFIGURATIONS: Resource = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  plural: 'validatingwebhookconfigurations',
  namespaced: false,
};

interface ClientConfig {
  url?: string;
  service?: { name: string; namespace: string };
  caBundle?: string;
}

export interface Configuration {
  metadata: ObjectMeta;
  webhooks?: { clientConfig: ClientConfig }[];
}

/** The names under which the API server expects our certificate. */
export function hostsOf({ webhooks = [] }: Configuration): string[] {
  const hosts = webhooks.map(({ clientConfig: { url, service } }) =>
    url ? new URL(url).hostname.replace(/^\[|\]$/g, '') : `${service?.name}.${service?.namespace}.svc`,
  );
  return [...new Set(hosts)];
}

export function trustedBy({ webhooks = [] }: Configuration): X509Certificate[] {
  return readBundle(Buffer.from(webhooks[0]?.clientConfig.caBundle ?? '', 'base64').toString());
}

/** The configuration with this bundle on every webhook, or undefined if it has that already. */
export function withBundle(configuration: Configuration, bundle: X509Certificate[]): Configuration | undefined {
  const caBundle = Buffer.from(bundle.map((certificate) => certificate.toString()).join('')).toString('base64');
  const { webhooks = [] } = configuration;
  if (webhooks.every(({ clientConfig }) => clientConfig.caBundle === caBundle)) return undefined;
  return {
    ...configuration,
    webhooks: webhooks.map((webhook) => ({ ...webhook, clientConfig: { ...webhook.clientConfig, caBundle } })),
  };
}
