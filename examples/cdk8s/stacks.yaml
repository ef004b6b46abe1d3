apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata:
  name: broker
  namespace: messaging
spec:
  resources:
    - name: service
      apply:
        apiVersion: v1
        kind: Service
        metadata:
          name: broker
        spec:
          ports:
            - port: 5672
          selector:
            app: broker
  outputs:
    - name: broker
      values:
        host: ${service.spec.clusterIP}
        port: ${service.spec.ports[0].port}
      exportTo:
        namespaces:
          - mailer
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata:
  name: worker
  namespace: mailer
spec:
  imports:
    - name: broker
      namespace: messaging
      as: queue
  resources:
    - name: env
      apply:
        apiVersion: v1
        data:
          BROKER_URL: amqp://${queue.host}:${queue.port}
        kind: ConfigMap
        metadata:
          name: worker-env
