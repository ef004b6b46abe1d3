import { App, Chart } from 'cdk8s';
import { Stack } from './imports/stackwire.dev';

const app = new App();
const chart = new Chart(app, 'stacks');

// Both Stacks take the names from here, so they cannot disagree. The address itself is known only in the cluster.
const broker = { name: 'broker', namespace: 'messaging' };
const consumer = 'mailer';

new Stack(chart, 'broker', {
  metadata: broker,
  spec: {
    resources: [
      {
        name: 'service',
        apply: {
          apiVersion: 'v1',
          kind: 'Service',
          metadata: { name: 'broker' },
          spec: { selector: { app: 'broker' }, ports: [{ port: 5672 }] },
        },
      },
    ],
    outputs: [
      {
        name: broker.name,
        values: { host: '${service.spec.clusterIP}', port: '${service.spec.ports[0].port}' },
        exportTo: { namespaces: [consumer] },
      },
    ],
  },
});

new Stack(chart, 'worker', {
  metadata: { name: 'worker', namespace: consumer },
  spec: {
    imports: [{ ...broker, as: 'queue' }],
    resources: [
      {
        name: 'env',
        apply: {
          apiVersion: 'v1',
          kind: 'ConfigMap',
          metadata: { name: 'worker-env' },
          data: { BROKER_URL: 'amqp://${queue.host}:${queue.port}' },
        },
      },
    ],
  },
});

app.synth();
