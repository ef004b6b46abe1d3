import { FIELD_MANAGER, STACK_MARK } from '@stackwire/api';
import { describeRef, identityOf, markOf, refOf, type KubeObject, type ObjectRef } from '@stackwire/api/kubernetes';
import { Problem, type Write } from '@stackwire/engine';
import { digestOf, fillGenerated, shorten } from '@stackwire/engine/manifest';
import type { Pass } from '../pass.ts';
import { withTarget } from './target.ts';

// Between the delete and the create of `recreate`, generated values exist nowhere else, and a crash would lose them.
// So they are first copied to a second Secret. No member wants that one, and it is pruned once the first is back.

export function stashName(secretName: string): string {
  return `${shorten(secretName, 240)}-recreating`;
}

function stashOf({ manifest }: Write): ObjectRef {
  return { ...refOf(manifest), name: stashName(manifest.metadata.name) };
}

export async function stashGenerated(pass: Pass, write: Write, live: KubeObject): Promise<Problem | undefined> {
  if (write.options.generate === undefined) return undefined;
  const ref = stashOf(write);
  const { apiVersion, kind, namespace, name } = ref;
  const empty = {
    apiVersion,
    kind,
    metadata: { namespace, name, annotations: { [STACK_MARK]: pass.setup.key } },
  } as KubeObject;
  const stash = fillGenerated(empty, write.options.generate, live);
  return withTarget(pass, ref, FIELD_MANAGER, async (target) => {
    const existing = await target.fetch();
    if (existing !== null && markOf(existing) !== pass.setup.key) {
      return new Problem(
        'Conflict',
        `recreate needs the name of ${describeRef(ref)} to keep the generated values, but it is taken`,
      );
    }
    const unrecorded = await target.record({
      ...ref,
      member: `${write.member}-recreating`,
      layer: write.layer,
      deletionPolicy: 'Delete',
    });
    if (unrecorded === undefined) await target.apply(stash, existing, digestOf(stash), { force: true });
    return unrecorded;
  });
}

/** The copy of the generated values, if a `recreate` has left one. */
export async function recoverGenerated(pass: Pass, write: Write): Promise<KubeObject | null | Problem> {
  if (write.options.generate === undefined || pass.ledger.find(identityOf(stashOf(write))) === undefined) return null;
  return withTarget(pass, stashOf(write), FIELD_MANAGER, async (target) => {
    const stash = await target.fetch();
    return stash !== null && markOf(stash) === pass.setup.key ? stash : null;
  });
}
