import type { ObjectMeta } from '@stackwire/api';
import { describeRef, identityOf, type ObjectRef } from '@stackwire/api/kubernetes';
import type { ObjectAddress } from '@stackwire/engine';
import type { Cause, Causes } from './causes.ts';
import type { Rewrite, Throttle } from './throttle.ts';

/** Follows the writes of one pass: what caused them, and whether they keep repeating. */
export class Writes {
  /** A member or an Output was changed. */
  changed = false;
  readonly #causes: Causes;
  readonly #throttle: Throttle;
  readonly #cause: Cause;

  constructor(causes: Causes, throttle: Throttle, cause: Cause) {
    this.#causes = causes;
    this.#throttle = throttle;
    this.#cause = cause;
  }

  allows(address: Omit<ObjectAddress, 'resource'>): boolean {
    return this.#throttle.allows(this.#rewrite(address));
  }

  /** Makes a write, so that the passes which it wakes can be traced back to this one. */
  trace<T extends { metadata: ObjectMeta }>(ref: ObjectRef, request: () => Promise<T>): Promise<T> {
    return this.#causes.write(identityOf(ref), this.#cause, request);
  }

  /** For a write that changed the object. */
  count(address: Omit<ObjectAddress, 'resource'>): void {
    this.changed = true;
    this.#throttle.wrote(this.#rewrite(address));
  }

  #rewrite({ ref, manager, content = '' }: Omit<ObjectAddress, 'resource'>): Rewrite {
    return { identity: identityOf(ref), manager, subject: describeRef(ref), content, cause: this.#cause };
  }
}
