apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: address, namespace: edge-dns}
spec:
  resources:
    - name: address
      read: {apiVersion: compute.cnrm.cloud.google.com/v1beta1, kind: ComputeAddress, name: www}
  outputs:
    - name: address
      values:
        ip: ${address.status.observedState.address}
