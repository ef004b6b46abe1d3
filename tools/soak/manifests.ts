import { API_VERSION, STACK_MARK } from '@stackwire/api';
import { type Design, type Flaw, FOREIGN, passwordOf } from './design.ts';

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };
const SECRET = { apiVersion: 'v1', kind: 'Secret' };

/** The member that a flaw adds. */
const FLAWED_MEMBERS: Partial<Record<Flaw, object>> = {
  passwordInConfigMap: { ...CONFIG_MAP, metadata: { name: 'leak' }, data: { v: '${vault.stringData.password}' } },
  // The API server quotes a value of the wrong type.
  passwordRefused: { ...SECRET, metadata: { name: 'refused' }, stringData: { v: ['${vault.stringData.password}'] } },
  wantsUnmarked: { ...CONFIG_MAP, metadata: { name: FOREIGN.unmarked }, data: { theirs: 'taken' } },
  wantsMarked: { ...CONFIG_MAP, metadata: { name: FOREIGN.marked }, data: { theirs: 'taken' } },
};

export function stackManifest(design: Design): object {
  const { name, namespace } = design;
  const imports = [...design.imports].map(([producer, need]) => ({
    name: producer.name,
    namespace: producer.namespace,
    optional: need === 'optional',
  }));
  const spec = { imports, resources: [...inputMembers(design), ...writtenMembers(design)], outputs: outputsOf(design) };
  return { apiVersion: API_VERSION, kind: 'Stack', metadata: { name, namespace }, spec };
}

export function outputsOf(design: Design): object[] {
  const values = {
    revision: design.revision,
    value: '${source.data.value}',
    twin: '${source.data.twin}',
    inputs: '${inputs}',
    digest: '${digest}',
  };
  const secretValues = { password: '${vault.stringData.password}/${digest}' };
  return design.publishes
    ? [{ name: design.name, values, secretValues, exportTo: { namespaces: design.exportTo } }]
    : [];
}

/** `digest` covers the spec, the source and every import, so any stale or mixed input shows in all that is written. */
function inputMembers(design: Design): object[] {
  const inputs = [...design.imports.keys()].map(({ name }) => `\${${name} == null ? 'none' : ${name}.digest}`);
  const fault = design.flaw === 'errorOnPassword' ? " + (int(vault.stringData.password) > 0 ? '' : '-')" : '';
  const digest = `hash.sha256((['${design.revision}', source.data.value] + inputs).join('/'))`;
  return [
    { name: 'source', read: { ...CONFIG_MAP, name: `${design.name}-source` } },
    { name: 'vault', read: { ...SECRET, name: `${design.name}-vault` } },
    { name: 'inputs', value: inputs },
    { name: 'digest', value: `\${${digest}${fault}}` },
  ];
}

function writtenMembers(design: Design): object[] {
  const configMap = (suffix: string): object => ({
    ...CONFIG_MAP,
    metadata: { name: `${design.name}-${suffix}` },
    data: { digest: '${digest}' },
  });
  const passwords = [...design.imports.keys()].map(({ name }) => [name, `\${${name}.?password}`]);
  const stringData = { own: '${vault.stringData.password}', ...Object.fromEntries(passwords) };
  const patch = { ...CONFIG_MAP, metadata: { name: FOREIGN.patched }, data: { [design.name]: '${digest}' } };
  const flawed = design.flaw && FLAWED_MEMBERS[design.flaw];
  return [
    { name: 'copy', apply: { ...SECRET, metadata: { name: `${design.name}-copy` }, stringData } },
    { name: 'items', forEach: 'json.decode(source.data.items)', apply: configMap('${each.value}') },
    ...[...design.slots].map(([slot, { member, policy }]) => ({
      name: member,
      deletionPolicy: policy,
      // A second layer, so that pruning and teardown take more than one step.
      dependsOn: slot === 'a' ? [] : ['copy'],
      apply: configMap(slot),
    })),
    ...(design.patches ? [{ name: 'patched', patch }] : []),
    ...(flawed ? [{ name: 'flawed', apply: flawed }] : []),
  ];
}

export function sourceManifest({ name, namespace, source, flaw }: Design): object {
  const values = { value: String(source.value), twin: `twin-${source.value}`, items: JSON.stringify(source.items) };
  return { ...CONFIG_MAP, metadata: { name: `${name}-source`, namespace }, data: flaw === 'fieldAbsent' ? {} : values };
}

export function vaultManifest(design: Design): object {
  const metadata = { name: `${design.name}-vault`, namespace: design.namespace };
  return { ...SECRET, metadata, data: { password: btoa(passwordOf(design)) } };
}

export function foreignManifests(namespace: string): object[] {
  return Object.values(FOREIGN).map((name) => {
    const annotations = name === FOREIGN.marked ? { [STACK_MARK]: `${namespace}/another` } : {};
    return { ...CONFIG_MAP, metadata: { name, namespace, annotations }, data: { theirs: 'kept' } };
  });
}
