import { describeRef, type KubeObject } from '@stackwire/api/kubernetes';
import { asSoleOwner, foreignManagers } from '../manifest/managers.ts';
import { clip, nameSome } from '../manifest/text.ts';
import { announce } from '../status/events.ts';
import type { Applying } from './apply.ts';
import { reviseOwners } from './with-object.ts';

/** After the first apply to an adopted or restored object. `former` are the managers that it had before. */
export async function finishAdoption(
  { pass, object, entry }: Applying,
  applied: KubeObject,
  former: string[],
): Promise<KubeObject> {
  const live = await reviseOwners(object, applied, asSoleOwner);
  const staying = foreignManagers(object.withManagedFields(live));
  const message = [
    `took over ${describeRef(entry)}${former.length > 0 ? ` from ${nameSome(former)}` : ''}`,
    ...(staying.length > 0 ? [`fields that the manifest does not set stay with ${nameSome(staying)}`] : []),
  ].join('; ');
  await announce(pass, { type: 'Normal', reason: 'Adopted', message: clip(message) });
  return live;
}
