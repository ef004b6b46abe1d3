# Planned, and never applied.
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: db, namespace: data}
spec:
  serviceAccountName: db
  resources:
    - name: service
      apply: {apiVersion: v1, kind: Service, metadata: {name: db, labels: {new: label}}, spec: {clusterIP: None, selector: {app: db2}, ports: [{port: 5432}]}}
  outputs:
    - {name: db, values: {host: other}, exportTo: {namespaces: [shop]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: planned, namespace: data}, data: {a: b}}
---
{apiVersion: stackwire.dev/v1alpha1, kind: Output, metadata: {name: facts, namespace: data}, spec: {values: {region: south, zones: [a, c]}, secretRef: {name: facts, keys: [token]}, exportTo: {namespaces: ["*"]}}}
