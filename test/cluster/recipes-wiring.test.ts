import { issued, loadBalancerAt, manifestsOf, supervisorTls } from '../recipes/catalog.ts';
import { deploy, operate, play, prepare } from '../recipes/play.ts';
import { expect, test } from '../support/harness.ts';
import type { Live } from '../../tools/cluster/objects.ts';
import { Tenant } from '../../tools/cluster/tenant.ts';

test('redis-env: a new host reaches the ConfigMap and replaces the Pods', async ({ scene }) => {
  await play(scene.cluster, 'redis-env');
  const storefront = new Tenant(scene.cluster.admin, 'storefront');
  const checksumOf = ({ spec }: Live) => spec.template.metadata.annotations['checksum/env'];
  const before = await storefront.get('Deployment/web');
  expect(before.spec.template.spec.containers[0].envFrom).toEqual([{ configMapRef: { name: 'web-env' } }]);
  expect((await storefront.get('ConfigMap/web-env')).data).toEqual({ REDIS_HOST: '10.8.0.3', REDIS_PORT: '6379' });

  await storefront.setStatus('RedisInstance/sessions', { host: '10.8.0.4' });
  await storefront.expect('Deployment/web', (web) => checksumOf(web) !== checksumOf(before));
  expect((await storefront.get('ConfigMap/web-env')).data.REDIS_HOST).toBe('10.8.0.4');

  await storefront.delete('Stack/web');
  await storefront.gone('Stack/web');
  expect(await storefront.find('Deployment/web')).toBeNull();
  expect((await storefront.get('RedisInstance/sessions')).metadata.annotations).toBeUndefined();
});

test('sql-service: the address and the password follow their sources into the other namespace', async ({ scene }) => {
  await play(scene.cluster, 'sql-service');
  const [databases, orders] = [scene.objects.in('databases'), scene.objects.in('orders')];
  const url = (password: string) => ({
    data: { DATABASE_URL: btoa(`postgres://orders:${password}@orders-db.orders.svc:5432/orders`) },
  });
  await orders.expect('Service/orders-db', { spec: { ports: [{ name: 'postgres', port: 5432 }] } });
  await orders.expect('EndpointSlice/orders-db', {
    metadata: { labels: { 'kubernetes.io/service-name': 'orders-db' } },
    endpoints: [{ addresses: ['10.20.0.5'] }],
  });
  await orders.expect('Secret/orders-db', url('change%2Fme%40once'));

  await databases.setStatus('SQLInstance/orders', { privateIpAddress: '10.20.0.6' });
  await databases.patch('Secret/orders-user', { stringData: { password: 'rotated-4711' } });
  await orders.expect('EndpointSlice/orders-db', { endpoints: [{ addresses: ['10.20.0.6'] }] });
  await orders.expect('Secret/orders-db', url('rotated-4711'));
  expect(JSON.stringify(await databases.get('Output/orders-db'))).not.toContain('rotated-4711');
});

test('cluster-dns: the record follows the one cluster with the label, and no other', async ({ scene }) => {
  await play(scene.cluster, 'cluster-dns');
  const [fleet, dns] = [new Tenant(scene.cluster.admin, 'fleet'), scene.objects.in('fleet-dns')];
  const pointsAt = (host: string) => ({ spec: { endpoints: [{ targets: [host] }] } });
  await dns.expect('DNSEndpoint/production-api', pointsAt('production-apiserver.elb.example.com'));

  const [successor] = manifestsOf('cluster-dns', 'existing');
  successor.metadata.name = 'production-b2c4d';
  successor.spec.controlPlaneEndpoint.host = '';
  await fleet.put(successor);
  await fleet.reason('production', 'WaitingForReady');
  await fleet.delete('AWSCluster/production-x7k2p');
  await scene.settled();
  await dns.expect('DNSEndpoint/production-api', pointsAt('production-apiserver.elb.example.com'));

  await fleet.patch('AWSCluster/production-b2c4d', { spec: { controlPlaneEndpoint: { host: 'new.example.com' } } });
  await dns.expect('DNSEndpoint/production-api', pointsAt('new.example.com'));
});

test('jwt-authenticator: the issuer and the CA bundle change together', async ({ scene }) => {
  await play(scene.cluster, 'jwt-authenticator');
  const supervisor = new Tenant(scene.cluster.admin, 'supervisor');
  const trusts = (ip: string, authority: string) => ({
    spec: { issuer: `https://${ip}`, tls: { certificateAuthorityData: btoa(authority) } },
  });
  await scene.objects.expect('JWTAuthenticator/supervisor', trusts('203.0.113.30', 'first CA'));

  await supervisor.setStatus('Service/supervisor', loadBalancerAt('203.0.113.31'));
  const certificate = await supervisor.expect('Certificate/supervisor', { spec: { ipAddresses: ['203.0.113.31'] } });
  await supervisor.reason('login', 'WaitingForReady', 'Certificate');
  expect(await scene.objects.get('JWTAuthenticator/supervisor')).toMatchObject(trusts('203.0.113.30', 'first CA'));

  await supervisor.put(supervisorTls('second CA'));
  await supervisor.setStatus('Certificate/supervisor', issued(certificate));
  await scene.objects.expect('JWTAuthenticator/supervisor', trusts('203.0.113.31', 'second CA'));
});

test('pod-census: the count and the projections follow the Pods of the namespace in params', async ({ scene }) => {
  await play(scene.cluster, 'pod-census');
  const [census, workers] = [new Tenant(scene.cluster.admin, 'census'), scene.objects.in('workers')];
  const shows = (values: object) => census.expect('Output/workers', ({ spec }) => expect(spec.values).toEqual(values));
  const [encoder, mailer] = ['registry.example.com/encoder:2.1.0', 'registry.example.com/mailer:1.0.3'];
  await shows({ count: 3, running: ['encoder-a', 'mailer'], images: [encoder, mailer] });

  await workers.setStatus('Pod/encoder-b', { phase: 'Running' });
  await workers.delete('Pod/mailer');
  await shows({ count: 2, running: ['encoder-a', 'encoder-b'], images: [encoder] });

  await census.patch('Stack/workers', { spec: { params: { target: 'default' } } });
  await census.reason('workers', 'Forbidden', 'list', 'pods');
});

test('patch-field: the Stack owns the address, and GitOps keeps the record', async ({ scene }) => {
  await play(scene.cluster, 'patch-field');
  const dns = scene.objects.in('public-dns');
  await dns.expect('DNSRecordSet/www', { spec: { rrdatas: ['203.0.113.20'] } });

  const [, record] = manifestsOf('patch-field', 'existing');
  record.spec.ttl = 60;
  expect((await dns.put(record, 'gitops')).spec.rrdatas).toEqual(['203.0.113.20']);
  await dns.setStatus('ComputeAddress/www', { observedState: { address: '203.0.113.21' } });
  await dns.expect('DNSRecordSet/www', { spec: { ttl: 60, rrdatas: ['203.0.113.21'] } });

  await dns.delete('Stack/www');
  await dns.gone('Stack/www');
  expect((await dns.get('DNSRecordSet/www')).spec).toEqual(record.spec);
});

test('log-sink: the dataset comes first, then the sink, then its access, and the dataset stays', async ({ scene }) => {
  await prepare(scene.cluster, 'log-sink');
  await deploy(scene.cluster, 'log-sink');
  const logs = scene.objects.in('audit-logs');
  const grants = (userByEmail: string) => ({ spec: { access: [{ role: 'OWNER' }, { role: 'WRITER', userByEmail }] } });
  await logs.expect('LoggingLogSink/audit', { spec: { destination: { bigQueryDatasetRef: { name: 'audit' } } } });
  expect((await logs.get('BigQueryDataset/audit')).spec).toEqual({ location: 'EU' });

  await operate(scene.cluster, 'log-sink');
  await logs.expect('BigQueryDataset/audit', grants('sink-1@logging.example.com'));
  await logs.setStatus('LoggingLogSink/audit', { writerIdentity: 'serviceAccount:sink-2@logging.example.com' });
  await logs.expect('BigQueryDataset/audit', grants('sink-2@logging.example.com'));

  await logs.delete('Stack/audit');
  await logs.gone('Stack/audit');
  expect(await logs.find('LoggingLogSink/audit')).toBeNull();
  expect((await logs.get('BigQueryDataset/audit')).spec).toEqual({ location: 'EU' });
});
