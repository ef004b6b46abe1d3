apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: accounts, namespace: onboarding}
spec:
  resources:
    - name: labelled
      list:
        apiVersion: v1
        kind: Namespace
        selector:
          matchLabels: {example.com/stacks: enabled}
          matchExpressions:
            - {key: kubernetes.io/metadata.name, operator: NotIn, values: [stackwire-system]}
    - name: names                        # nothing can be created in a namespace that is terminating
      value: ${labelled.filter(n, !has(n.metadata.deletionTimestamp)).map(n, n.metadata.name)}
    - name: accounts
      forEach: ${names}
      adopt: true                        # a team may have made it already
      deletionPolicy: Retain
      apply:
        apiVersion: v1
        kind: ServiceAccount
        metadata:
          name: stackwire
          namespace: ${each.value}
    - name: bindings
      forEach: ${names}
      apply:
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata:
          name: stackwire-account
          namespace: ${each.value}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
        subjects:
          - kind: ServiceAccount
            name: stackwire
            namespace: ${each.value}
