import type { Resource } from '@stackwire/api/kubernetes';

export interface Grant {
  verbs: string[];
  resource: Pick<Resource, 'apiVersion' | 'plural'>;
  /** Undefined for the whole cluster. */
  namespace: string | undefined;
  /** Undefined for any object of the kind. */
  name: string | undefined;
}
