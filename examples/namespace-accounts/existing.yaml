apiVersion: v1
kind: Namespace
metadata:
  name: reviews
  labels: {example.com/stacks: enabled}
---
apiVersion: v1
kind: Namespace
metadata: {name: payments}
