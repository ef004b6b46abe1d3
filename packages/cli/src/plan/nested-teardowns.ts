import { keyOf } from '@stackwire/api';
import { describeRef, isStack } from '@stackwire/api/kubernetes';
import { Problem } from '@stackwire/engine';
import type { Forecast } from '@stackwire/preview';

/** What a pruned nested Stack takes with it is shown under the Stack that prunes it. */
export function withNestedTeardowns(forecasts: Forecast[]): Forecast[] {
  const tornDown = new Map(
    forecasts.filter(({ idle }) => idle === 'deleting').map((forecast) => [forecast.key, forecast]),
  );
  const folded = new Set<string>();
  const fold = (forecast: Forecast): Forecast =>
    forecast.members.reduce((outer, { action, ref, member }) => {
      const found = action === 'delete' && isStack(ref) ? tornDown.get(keyOf({ metadata: ref })) : undefined;
      if (found === undefined) return outer;
      folded.add(found.key);
      const inner = fold(found);
      const why = inner.problem && new Problem('Deleting', `${describeRef(ref)} would stay: ${inner.problem.message}`);
      return {
        ...outer,
        problem: why ?? outer.problem,
        members: [
          ...inner.members.map((change) => ({ ...change, member: `${member}/${change.member}` })),
          ...outer.members,
        ],
        outputs: [...outer.outputs, ...inner.outputs],
        gaps: [...outer.gaps, ...inner.gaps],
      };
    }, forecast);
  return forecasts.map(fold).filter(({ key }) => !folded.has(key));
}
