/** The manifest that opens each kind's reference page. */
export const EXAMPLES: Record<string, string> = {
  Stack: `apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: orders, namespace: shop}
spec:
  serviceAccountName: deployer
  imports:
    - {name: site, namespace: platform}
  resources:
    - name: settings
      apply:
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: orders}
        data:
          PUBLIC_URL: https://orders.\${site.domain}
  outputs:
    - name: orders
      values:
        url: \${settings.data.PUBLIC_URL}
      exportTo: {namespaces: [billing]}
`,
  Output: `apiVersion: stackwire.dev/v1alpha1
kind: Output
metadata: {name: site, namespace: platform}
spec:
  values: {domain: eu.example.com, zones: 3}
  exportTo: {namespaces: ["*"]}
`,
  StackTemplate: `apiVersion: stackwire.dev/v1alpha1
kind: StackTemplate
metadata: {name: endpoint-v1}
spec:
  immutable: true
  paramsSchema:
    type: object
    properties:
      port: {type: integer, default: 443}
  imports:
    - {name: site, namespace: platform}
  outputs:
    - name: \${stack.name}
      values:
        url: https://\${stack.name}.\${site.domain}:\${params.port}
`,
  TemplateRevision: `apiVersion: stackwire.dev/v1alpha1
kind: TemplateRevision
metadata: {name: endpoint-v1-4be1c09a7d32}
spec:
  template: endpoint-v1
  revision: 4be1c09a7d32
  content:
    imports:
      - {name: site, namespace: platform}
`,
  Catalog: `apiVersion: stackwire.dev/v1alpha1
kind: Catalog
metadata: {name: default, namespace: shop}
`,
};
