# What is in the cluster before any Stack. Every secret value is made up.
{apiVersion: v1, kind: Namespace, metadata: {name: data}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {tier: web}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: legacy, namespace: shop}, data: {mode: old, theirs: kept}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop, labels: {role: settings}}, data: {level: info, theirs: kept}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {password: bWFkZS11cC1vbGQ=, user: c2hvcA==}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: proxy, namespace: shop}
spec:
  replicas: 1
  selector: {matchLabels: {app: proxy}}
  template: {metadata: {labels: {app: proxy}}, spec: {containers: [{name: proxy, image: "proxy:1"}]}}
---
{apiVersion: v1, kind: Secret, metadata: {name: facts, namespace: data}, type: stackwire.dev/output, data: {token: bWFkZS11cC10b2tlbg==}}
---
apiVersion: stackwire.dev/v1alpha1
kind: Output
metadata: {name: facts, namespace: data}
spec: {values: {region: north, zones: [a, b]}, secretRef: {name: facts, keys: [token]}, exportTo: {namespaces: ["*"]}}
---
{apiVersion: stackwire.dev/v1alpha1, kind: Output, metadata: {name: flags, namespace: shop}, spec: {values: {beta: true}}}
