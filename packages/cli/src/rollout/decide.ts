import { ROLLOUT_COMMAND } from '@stackwire/api';
import { SECRETS, unlessForbidden } from '@stackwire/api/kubernetes';
import { historyOf, standingOf } from '@stackwire/engine';
import { describePhase, type Command } from '@stackwire/engine/rollout';
import { METADATA_ONLY, type Client } from '@stackwire/kube';
import { Failure, NO } from '../failure.ts';
import { readTemplateRevision } from './history.ts';
import type { Revisable } from './subject.ts';

export type Request = Pick<Command, 'action' | 'to'>;

/** The command that the request comes to for this very object. Undefined if it would change nothing. */
export async function commandFor(client: Client, object: Revisable, request: Request): Promise<Command | undefined> {
  const { action } = request;
  const { newest: revision, progress, stored, earlier } = standingOf(object);
  const phase = progress?.phase ?? 'Complete';
  const standing = progress ? describePhase(progress) : 'there is no rollout';
  // Until the controller has acted on an earlier command, nobody can tell that this one is needless.
  const settled = [undefined, stored?.handledCommand].includes(object.metadata.annotations?.[ROLLOUT_COMMAND]);
  switch (action) {
    case 'approve':
      if (phase !== 'AwaitingApproval') throw new Failure(`no step waits for approval: ${standing}`, NO);
      return { action, revision, step: progress?.step };
    case 'promote':
      return phase === 'Complete' && settled ? undefined : { action, revision };
    case 'retry':
      if (phase === 'Halted' || phase === 'RolledBack' || !settled) return { action, revision };
      throw new Failure(`there is nothing to retry: ${standing}`, NO);
    case 'undo': {
      const to = request.to ?? (phase === 'Complete' ? earlier[0] : progress?.stable);
      if (to === undefined) throw new Failure(`the history has no revision before ${revision}`, NO);
      if (to === revision) throw new Failure(`revision ${to} is the newest: use stackwire rollout promote`, NO);
      if (!earlier.includes(to)) {
        throw new Failure(
          `the history has no revision ${to}; before the newest it has ${earlier.join(', ') || 'none'}`,
          NO,
        );
      }
      const loss = await lossOf(client, object, to);
      if (loss !== undefined) throw new Failure(`revision ${to} cannot be restored: ${loss}`, NO);
      return phase === 'RolledBack' && progress?.stable === to && settled ? undefined : { action, revision, to };
    }
  }
}

/** What the user may not read is taken to be there. */
async function lossOf(client: Client, object: Revisable, revision: string): Promise<string | undefined> {
  const { namespace, name } = object.metadata;
  if (object.kind === 'StackTemplate') {
    return (await readTemplateRevision(client, name, revision)) === null ? 'its TemplateRevision is gone' : undefined;
  }
  const { values, secretRef, secretDeleted } = historyOf(object).revisions.find((each) => each.name === revision) ?? {};
  if (values === undefined) return 'its values are no longer kept';
  if (secretDeleted) return 'its Secret is gone, as only an Output with a rollout keeps older Secrets';
  const secret =
    secretRef && (await unlessForbidden(client.get(SECRETS, namespace, secretRef.name, { accept: METADATA_ONLY })));
  return secret === null ? 'its Secret is gone' : undefined;
}
