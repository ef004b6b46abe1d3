import { KINDS } from '../../packages/api/src/kinds.ts';
import { crdsTemplate, inlineReferencesTemplate, policiesTemplate } from './api/chart-templates.ts';
import { VALUES } from './api/chart-values.ts';
import { jsonSchemaOf } from './api/json-schema.ts';
import { kindPage, valuesPage } from './api/reference-pages.ts';
import { valuesFile } from './api/values-file.ts';

export default async function generate(): Promise<Record<string, string>> {
  const files: Record<string, string> = {
    'charts/stackwire/templates/crds.yaml': crdsTemplate(),
    'charts/stackwire/templates/admission-policies.yaml': policiesTemplate(),
    'charts/stackwire/templates/inline-references.yaml': inlineReferencesTemplate(),
    'charts/stackwire/values.yaml': valuesFile(VALUES),
    'charts/stackwire/values.schema.json': jsonSchemaOf('Stackwire chart values', VALUES),
    'docs/reference/chart-values.md': valuesPage(VALUES),
  };
  for (const kind of KINDS) {
    const name = kind.kind.toLowerCase();
    files[`schemas/${name}.json`] = jsonSchemaOf(kind.kind, kind.schema);
    files[`docs/reference/${name}.md`] = kindPage(kind);
  }
  return files;
}
