import { customResourceDefinitions, type Manifest } from '../../../packages/api/src/crds.ts';
import { inlineReferencePolicies } from '../../../packages/api/src/inline-references.ts';
import { admissionPolicies } from '../../../packages/api/src/policies.ts';
import { writeYaml } from '../../../packages/expr/src/yaml.ts';

const NAMESPACE = 'RELEASE_NAMESPACE';

export function crdsTemplate(): string {
  return template(
    'Deleting a CRD would delete every Stack, so these outlive the release.',
    customResourceDefinitions(),
  );
}

export function policiesTemplate(): string {
  const why = 'These outlive the release too: a Stack written unguarded would run after the next install.';
  return template(why, admissionPolicies(NAMESPACE)).replaceAll(NAMESPACE, '{{ .Release.Namespace }}');
}

/** Unlike the other policies these are not kept, or turning the value off would leave them on. */
export function inlineReferencesTemplate(): string {
  const version = 'SERVED_VERSION';
  const labels = '  labels:\n    {{- include "stackwire.labels" . | nindent 4 }}\n';
  return `{{- /* Generated from packages/api by ./dev generate. */ -}}
{{- if .Values.inlineReferences.enabled }}
${documents(inlineReferencePolicies(version), labels).replaceAll(version, '{{ include "stackwire.mutatingPolicyVersion" . }}')}{{- end }}
`;
}

function documents(manifests: Manifest[], metadata: string): string {
  return manifests.map((manifest) => writeYaml(manifest).replace(/^metadata:\n/m, `$&${metadata}`)).join('---\n');
}

function template(why: string, manifests: Manifest[]): string {
  return `{{- /* Generated from packages/api by ./dev generate. ${why} */ -}}
{{- if .Values.crds.enabled }}
${documents(manifests, '  {{- include "stackwire.kept" . | nindent 2 }}\n')}{{- end }}
`;
}
