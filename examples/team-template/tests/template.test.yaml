# Run with: stackwire test examples/team-template
files: [../template.yaml, ../stacks.yaml, ../existing.yaml]
tests:
  - name: a public service gets an Ingress under the cluster's domain
    expect:
      - stacks['checkout/api'].ready
      - objects.filter(o, o.kind == 'Ingress')[0].spec.rules[0].host == 'api.checkout.eu.example.com'
      - objects.filter(o, o.kind == 'Deployment')[0].spec.template.spec.containers[0].image == 'registry.eu.example.com/checkout:5.0.1'

  - name: by default there are two replicas and no Ingress
    objects:
      - apiVersion: stackwire.dev/v1alpha1
        kind: Stack
        metadata: {name: api, namespace: checkout}
        spec: {templateRef: {name: web-service}, params: {image: "checkout:5.0.1"}}
    expect:
      - objects.filter(o, o.metadata.namespace == 'checkout').map(o, o.kind) == ['Deployment', 'Service']
      - objects.filter(o, o.kind == 'Deployment')[0].spec.replicas == 2

  - name: the image is required
    objects:
      - apiVersion: stackwire.dev/v1alpha1
        kind: Stack
        metadata: {name: api, namespace: checkout}
        spec: {templateRef: {name: web-service}}
    expect:
      - stacks['checkout/api'].reason == 'InvalidParams'
      - stacks['checkout/api'].message == 'params.image is required'
