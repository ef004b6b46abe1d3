apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeAddress
metadata: {name: www, namespace: edge-dns}
spec: {location: global}
status:
  observedState: {address: 203.0.113.20}
  conditions: [{type: Ready, status: "True", reason: UpToDate}]
