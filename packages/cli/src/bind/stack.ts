import { API_VERSION, GROUP, keyIn, type Member, type Stack } from '@stackwire/api';
import { shorten } from '@stackwire/engine/manifest';
import type { Workload } from './workloads.ts';

/** On the Stack and the Secret of a binding: its Output, as `namespace/name`. */
export const BOUND_TO = `${GROUP}/bound-to`;

export interface Binding {
  namespace: string;
  name: string;
  source: { namespace: string; name: string };
  /** Letters, digits and `_`, so that it can stand in a CEL string. */
  prefix: string;
  workloads: Workload[];
  serviceAccountName: string | undefined;
}

export function sourceKeyOf({ source }: Binding): string {
  return keyIn(source.namespace, source.name);
}

/** Every member is retained, so that deleting the Stack neither takes a Pod's Secret away nor restarts it. */
export function stackOf(binding: Binding): Stack {
  const { namespace, name, source, prefix, workloads, serviceAccountName } = binding;
  const annotations = { [BOUND_TO]: sourceKeyOf(binding) };
  const env = prefix ? `toEnv(source).transformMapEntry(key, text, {'${prefix}' + key: text})` : 'toEnv(source)';
  const secret: Member = {
    name: 'secret',
    deletionPolicy: 'Retain',
    apply: { apiVersion: 'v1', kind: 'Secret', metadata: { name, annotations }, stringData: `\${${env}}` },
  };
  const restarts = new Map(
    workloads.map((workload) => restartOf(workload, name)).map((member) => [member.name, member]),
  );
  return {
    apiVersion: API_VERSION,
    kind: 'Stack',
    metadata: { name, namespace, annotations },
    spec: {
      ...(serviceAccountName !== undefined && { serviceAccountName }),
      imports: [{ ...source, as: 'source' }],
      resources: [secret, ...restarts.values()],
    },
  } as Stack;
}

/** The member is named after its workload, so it keeps its field manager however the others change. */
function restartOf({ resource: { apiVersion, kind }, name }: Workload, secret: string): Member {
  const annotations = { [`checksum.${GROUP}/${shorten(secret, 63)}`]: '${checksum(secret)}' };
  return {
    name: shorten(`restart${kind}_${name.replaceAll('-', '_').replaceAll('.', 'Dot')}`, 63),
    deletionPolicy: 'Retain',
    readyWhen: 'isReady(self)',
    patch: { apiVersion, kind, metadata: { name }, spec: { template: { metadata: { annotations } } } },
  };
}

/** Whether it has no import or member but those that a binding has, so that replacing them prunes nothing. */
export function hasOnlyBindingParts({ spec: { imports = [], resources = [], templateRef } }: Stack): boolean {
  const isOurs = ({ name, patch }: Member): boolean => name === 'secret' || (name.startsWith('restart') && !!patch);
  return templateRef === undefined && imports.length === 1 && resources.every(isOurs);
}
