apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: db, namespace: ledger-data}
spec:
  resources:
    - name: login
      read: {apiVersion: v1, kind: Secret, name: ledger-login}
  outputs:
    - name: db
      values:
        host: ledger.db.example.com
      secretValues:
        username: ${login.stringData.username}
        password: ${login.stringData.password}
      exportTo: {namespaces: [ledger-staging, ledger-production]}
      rollout:
        steps:
          - {namespaceSelector: {matchLabels: {env: staging}}, soak: 10m}
          - {approval: true}
        progressDeadline: 5m
        onFailure: Rollback
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: ledger, namespace: ledger-staging}
spec:
  templateRef: {name: ledger}
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: ledger, namespace: ledger-production}
spec:
  templateRef: {name: ledger}
