# A stand-in for Contour's HTTPProxy, with only the fields that the recipes use.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: httpproxies.projectcontour.io
spec:
  group: projectcontour.io
  scope: Namespaced
  names: {kind: HTTPProxy, plural: httpproxies}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                virtualhost:
                  type: object
                  properties:
                    fqdn: {type: string}
                    tls:
                      type: object
                      properties:
                        secretName: {type: string}
                routes:
                  type: array
                  items:
                    type: object
                    properties:
                      services:
                        type: array
                        items:
                          type: object
                          properties:
                            name: {type: string}
                            port: {type: integer}
            status:
              type: object
              default: {currentStatus: NotReconciled}
              properties:
                currentStatus: {type: string}
                conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
