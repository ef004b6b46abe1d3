# Run with: stackwire test examples/password-rotation
files: [../template.yaml, ../stacks.yaml, ../existing.yaml]
tests:
  - name: both environments get the login
    expect:
      - stacks['ledger-staging/ledger'].ready
      - stacks['ledger-production/ledger'].ready
      - objects.filter(o, o.kind == 'Secret').map(o, o.stringData.PGUSER) == ['ledger_a', 'ledger_a']
      - objects.filter(o, o.kind == 'Secret').map(o, o.stringData.PGPASSWORD) == ['first-password', 'first-password']
