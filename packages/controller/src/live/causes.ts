import { isLater } from '@stackwire/api/kubernetes';

const REMEMBERED_MS = 10_000;

/** Why a pass runs: an outside event, and the chain of our own writes that has followed from it. */
export interface Cause {
  /** The number of the outside event. A later one has a higher number. */
  readonly origin: number;
  /** The identity of the object that was written last, and the cause of that write. No object is in a chain twice. */
  readonly via?: { identity: string; cause: Cause };
}

export const NO_CAUSE: Cause = { origin: 0 };

/** Of two causes that wake a Stack before it runs, the one that its pass goes by. */
export function newerCause(earlier: Cause, later: Cause): Cause {
  return earlier.origin > later.origin ? earlier : later;
}

/** Whether a write to the object would follow from an earlier write to the same object. */
export function loopsBackTo(identity: string, cause: Cause): boolean {
  for (let { via } = cause; via !== undefined; { via } = via.cause) if (via.identity === identity) return true;
  return false;
}

/** Traces each change back, through the writes of any Stacks, to the outside event that set it off. */
export class Causes {
  #latest = 0;
  /** By object identity, oldest first. `version` is unset while the write is under way. */
  readonly #writes = new Map<string, { cause: Cause; at: number; version: string | undefined }>();

  outside(): Cause {
    return { origin: ++this.#latest };
  }

  /** The cause of the change that brought an object to this version. */
  of(identity: string, version: string | undefined): Cause {
    const write = this.#writes.get(identity);
    const ours = write !== undefined && (write.version === undefined || !isLater(version, write.version));
    return ours ? write.cause : this.outside();
  }

  async write<T extends { metadata: { resourceVersion?: string | undefined } }>(
    identity: string,
    cause: Cause,
    request: () => Promise<T>,
  ): Promise<T> {
    const write = {
      cause: loopsBackTo(identity, cause) ? cause : { origin: cause.origin, via: { identity, cause } },
      at: performance.now(),
      version: undefined as string | undefined,
    };
    for (const [key, { at }] of this.#writes) {
      if (write.at - at < REMEMBERED_MS) break;
      this.#writes.delete(key);
    }
    this.#writes.delete(identity);
    this.#writes.set(identity, write);
    try {
      const written = await request();
      write.version = written.metadata.resourceVersion;
      return written;
    } catch (error) {
      this.#writes.delete(identity);
      throw error;
    }
  }
}
