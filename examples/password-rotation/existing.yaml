# The login that applications are to use. Whoever rotates the password writes it.
apiVersion: v1
kind: Secret
metadata: {name: ledger-login, namespace: ledger-data}
stringData: {username: ledger_a, password: first-password}
