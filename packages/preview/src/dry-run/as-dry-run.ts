import type { ApiRequest } from '@stackwire/kube';

/** The same request, unable to change anything. */
export function asDryRun(request: ApiRequest): ApiRequest {
  if (request.verb === 'get' || request.verb === 'list') return request;
  // A delete that has a body takes all its options from there, and none from the query.
  if (request.verb === 'delete') return { ...request, body: { ...(request.body as object), dryRun: ['All'] } };
  return { ...request, query: { ...request.query, dryRun: 'All' } };
}
