import { isObjectName } from '@stackwire/api';
import type { Resource } from '@stackwire/api/kubernetes';
import { Failure } from '../failure.ts';

export interface Workload {
  resource: Resource;
  name: string;
}

const SHORT_NAMES = { Deployment: 'deploy', StatefulSet: 'sts', DaemonSet: 'ds' };

/** The kinds that replace their Pods when their Pod template changes. */
export const WORKLOAD_KINDS: Resource[] = Object.keys(SHORT_NAMES).map((kind) => ({
  apiVersion: 'apps/v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: true,
}));

/** `deployment/web`, with the kind spelt in any way that kubectl takes. */
export function parseWorkload(text: string): Workload {
  const [, type = '', name = ''] = /^(\w+)(?:(?:\.v1)?\.apps)?\/(.*)$/.exec(text) ?? [];
  const resource = WORKLOAD_KINDS.find(({ kind, plural }) =>
    [kind.toLowerCase(), plural, SHORT_NAMES[kind as keyof typeof SHORT_NAMES]].includes(type.toLowerCase()),
  );
  if (resource && isObjectName(name)) return { resource, name };
  throw new Failure(`--restart ${text} is not of the form deployment/NAME, statefulset/NAME or daemonset/NAME`);
}
