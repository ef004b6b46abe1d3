import { writeYaml } from '@stackwire/expr/yaml';
import { API_VERSION } from '@stackwire/api';
import { documentsOf, type Live, type Yaml } from '../../tools/cluster/objects.ts';

/** A whole Stack, for a command to read. `key` is `name` or `namespace/name`. */
export function stackManifest(key: string, spec: Yaml): Live {
  const [name, namespace] = key.split('/').reverse();
  const metadata = { name, ...(namespace && { namespace }) };
  return { apiVersion: API_VERSION, kind: 'Stack', metadata, spec: documentsOf(spec)[0] };
}

export function templateManifest(name: string, spec: Yaml): Live {
  return { apiVersion: API_VERSION, kind: 'StackTemplate', metadata: { name }, spec: documentsOf(spec)[0] };
}

export function fileOf(...documents: Yaml[]): string {
  return documents
    .flatMap(documentsOf)
    .map((document) => writeYaml(document))
    .join('---\n');
}

/** A member that applies a ConfigMap of its own name. */
export function appliedConfigMap(name: string, data: object, more: object = {}): Live {
  return { name, apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data }, ...more };
}
