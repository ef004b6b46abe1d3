/** The labels that tell namespaces apart. A Prometheus that enforces `namespace` moves an object's own to the second. */
export const NAMESPACE = 'namespace, exported_namespace';
