import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { eventually } from '../../tools/cluster/eventually.ts';
import { configMap } from './members.ts';
import type { Live } from '../../tools/cluster/objects.ts';
import { LOOPBACK } from '../../tools/cluster/ports.ts';
import type { Scene } from './scene.ts';
import type { Tenant } from '../../tools/cluster/tenant.ts';

/** Given an AdmissionReview's request, gives the status to deny it with, or nothing to allow it. */
export type Judge = (request: Live) => { code: number; message: string } | undefined | Promise<undefined>;

/** Puts one namespace's ConfigMaps, Secrets and Outputs under a webhook on loopback, for as long as `body` runs. */
export async function underWebhook(
  scene: Scene,
  tenant: Tenant,
  judge: Judge,
  body: () => Promise<void>,
): Promise<void> {
  let called = false;
  const server = createServer(scene.cluster.tls, (incoming, outgoing) => {
    void json(incoming).then(async ({ apiVersion, kind, request }: Live) => {
      called = true;
      const status = request.name === 'webhook-probe' ? undefined : await judge(request);
      outgoing.setHeader('content-type', 'application/json');
      outgoing.end(JSON.stringify({ apiVersion, kind, response: { uid: request.uid, allowed: !status, status } }));
    });
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  const name = scene.named('judge');
  const url = `https://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  const resources = ['configmaps', 'secrets', 'outputs'];
  await scene.objects.put({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name },
    webhooks: [
      {
        name: 'judge.example.com',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { url, caBundle: Buffer.from(scene.cluster.tls.cert).toString('base64') },
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': tenant.name } },
        rules: [{ operations: ['*'], apiGroups: ['*'], apiVersions: ['*'], resources }],
      },
    ],
  });
  try {
    await eventually(async () => {
      await tenant.put(configMap('webhook-probe', { at: String(performance.now()) }));
      assert(called, 'the API server does not call the webhook');
    });
    await body();
  } finally {
    await scene.objects.delete(`ValidatingWebhookConfiguration/${name}`);
    server.close().closeAllConnections();
  }
}
