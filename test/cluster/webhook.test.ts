import { once } from 'node:events';
import { request } from 'node:https';
import { API_VERSION } from '@stackwire/api';
import { expect, test } from '../support/harness.ts';
import { LOOPBACK } from '../../tools/cluster/ports.ts';

const MIB = 1024 * 1024;

/** Sends a request to the webhook, trusting what the API server trusts. `write` need not end the body. */
async function send(scene, options, write) {
  const { webhooks } = await scene.objects.get('ValidatingWebhookConfiguration/stackwire');
  const outgoing = request({
    host: LOOPBACK,
    port: scene.cluster.settings.ports.webhook,
    ca: atob(webhooks[0].clientConfig.caBundle),
    agent: false,
    method: 'POST',
    ...options,
    headers: { 'content-type': 'application/json', ...options.headers },
  });
  write(outgoing);
  try {
    const [reply] = await once(outgoing, 'response');
    return reply.statusCode;
  } finally {
    outgoing.on('error', () => {}).destroy();
  }
}

test('kubectl apply of a Stack with static faults is refused, naming each field', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = {
    resources: [{ name: 'home', value: 'cd ${HOME}' }],
    outputs: [{ name: 'sum', values: { total: '${1 +}' } }],
  };
  const manifest = JSON.stringify({ apiVersion: API_VERSION, kind: 'Stack', metadata: { name: 'broken' }, spec });
  const refusal = await scene.cluster.kubectl(['apply', '-n', team.name, '-f', '-'], manifest).catch(String);
  expect(refusal).toMatch(/^\* spec\.resources\[0\]\.value: .*HOME/m);
  expect(refusal).toMatch(/^\* spec\.outputs\[0\]\.values\.total: /m);
  expect(await team.find('Stack/broken')).toBeNull();
});

test('an edit that makes a member cycle is refused, in a Stack and in a template', async ({ scene }) => {
  const team = await scene.tenant();
  const spec = {
    resources: [
      { name: 'hen', value: '${egg}' },
      { name: 'egg', value: '${hen}' },
    ],
  };
  await team.stack('farm', {});
  await expect(team.stack('farm', spec)).rejects.toThrow(/hen.*egg/);
  const template = { apiVersion: API_VERSION, kind: 'StackTemplate', metadata: { name: scene.named('farm') }, spec };
  await expect(scene.objects.put(template)).rejects.toThrow(/hen.*egg/);
});

test('a refusal of many faults stays short', async ({ scene }) => {
  const resources = Array.from({ length: 50 }, (_, index) => ({ name: `m${index}`, value: '${nothing}' }));
  await expect((await scene.tenant()).stack('many', { resources })).rejects.toThrow('and 30 more faults');
});

test.for([
  ['a GET', { method: 'GET' }, '', 405],
  ['another content type', { headers: { 'content-type': 'text/plain' } }, '{}', 415],
  ['broken JSON', {}, '{"kind":', 400],
  ['JSON that is no review', {}, 'null', 400],
  ['a review with no request', {}, '{"kind":"AdmissionReview"}', 400],
  ['endless nesting', {}, '['.repeat(MIB), 400],
])('the webhook refuses %s', async ([, options, body, code], { scene }) => {
  expect(await send(scene, options, (outgoing) => outgoing.end(body))).toBe(code);
});

test('the webhook refuses an oversized body without waiting for its end', async ({ scene }) => {
  const announced = { headers: { 'content-length': 100 * MIB } };
  expect(await send(scene, announced, (outgoing) => outgoing.flushHeaders())).toBe(413);
  expect(await send(scene, {}, (outgoing) => outgoing.write(Buffer.alloc(8 * MIB + 1)))).toBe(413);
});
