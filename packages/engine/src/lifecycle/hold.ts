import { Problem } from '../evaluate/outcome.ts';
import type { Pass } from '../pass.ts';

/** What keeps a Stack with a sound spec from running at all. */
export function holdOn({ backend, setup, runsAsController }: Pass): Problem | undefined {
  if (!runsAsController) return backend.cache.graph.cycle(setup.key);
  return new Problem('InvalidSpec', "serviceAccountName: no Stack may run as the controller's own account");
}
