apiVersion: dns.cnrm.cloud.google.com/v1beta1
kind: DNSRecordSet
metadata:
  name: www
  namespace: edge-dns
  labels: {stackwire.dev/fill: "true"}
  annotations: {stackwire.dev/fill: "/spec/rrdatas/0=address:ip"}
spec:
  name: www.example.com.
  type: A
  ttl: 300
  managedZoneRef: {name: example-com}
  rrdatas: [placeholder]
