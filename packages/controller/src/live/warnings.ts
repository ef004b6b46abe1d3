import { describeRef, identityOf, isSecret, type ObjectRef } from '@stackwire/api/kubernetes';
import { clip, quickDigestOf } from '@stackwire/engine/manifest';

/** Past this many, the oldest is forgotten, and would be logged again. */
const MOST_REMEMBERED = 10_000;

/** The API server's warnings about one Stack's members. */
export class Warnings {
  readonly #seen = new Set<string>();

  /** What to log of a warning. Undefined if that has been logged for this object. */
  news(ref: ObjectRef, text: string): { object: string; warning: string } | undefined {
    // An admission policy's warning may quote the object.
    const warning = isSecret(ref) ? 'left out, as it could quote the Secret' : clip(text);
    const key = quickDigestOf([identityOf(ref), warning]);
    if (this.#seen.has(key)) return undefined;
    if (this.#seen.add(key).size > MOST_REMEMBERED) this.#seen.delete(this.#seen.values().next().value ?? '');
    return { object: describeRef(ref), warning };
  }
}
