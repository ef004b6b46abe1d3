import { groupOf, unlessForbidden } from '@stackwire/api/kubernetes';
import type { Grant } from '@stackwire/engine/analyze';
import type { Client } from '@stackwire/kube';

export interface Right {
  verb: string;
  resource: Grant['resource'];
  /** Undefined for the whole cluster. */
  namespace: string | undefined;
  name?: string | undefined;
}

/** Whether the user, or the one whom they impersonate, has a right. Undefined if they may not ask. */
export async function isAllowed(client: Client, right: Right, as?: string): Promise<boolean | undefined> {
  const { resource, ...rest } = right;
  const resourceAttributes = { ...rest, group: groupOf(resource.apiVersion), resource: resource.plural };
  const review = await unlessForbidden(
    client.request<{ status: { allowed: boolean } }>({
      verb: 'create',
      path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
      body: { spec: { resourceAttributes } },
      as,
    }),
  );
  return review?.status.allowed;
}
