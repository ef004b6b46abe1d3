apiVersion: stackwire.dev/v1alpha1
kind: StackTemplate
metadata: {name: ledger}
spec:
  imports:
    - {name: db, namespace: ledger-data}
  resources:
    - name: login
      apply:
        apiVersion: v1
        kind: Secret
        metadata: {name: ledger-db}
        stringData:
          PGHOST: ${db.host}
          PGUSER: ${db.username}
          PGPASSWORD: ${db.password}
    - name: app
      apply:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: ledger}
        spec:
          selector: {matchLabels: {app: ledger}}
          template:
            metadata:
              labels: {app: ledger}
              annotations:
                checksum/login: ${checksum(login)}     # a new password replaces the Pods
            spec:
              containers:
                - name: ledger
                  image: registry.example.com/ledger:2.1.0
                  envFrom:
                    - secretRef:
                        name: ${login.metadata.name}
                  readinessProbe:                      # must fail while the database refuses the login
                    httpGet: {path: /ready, port: 8080}
