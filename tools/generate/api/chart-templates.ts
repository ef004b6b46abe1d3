import { customResourceDefinitions, type Manifest } from '../../../packages/api/src/crds.ts';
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

function template(why: string, manifests: Manifest[]): string {
  const documents = manifests.map((manifest) =>
    writeYaml(manifest).replace(/^metadata:\n/m, '$&  {{- include "stackwire.kept" . | nindent 2 }}\n'),
  );
  return `{{- /* Generated from packages/api by ./dev generate. ${why} */ -}}
{{- if .Values.crds.enabled }}
${documents.join('---\n')}{{- end }}
`;
}
