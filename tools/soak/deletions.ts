import { type Design, keyFor, mayImport, membersOf, type Policy } from './design.ts';

/** What may have been true of a Stack at any time since the cluster last converged. */
interface Doubts {
  deleted: boolean;
  unpublished: boolean;
  /** The importers that have required its Output without a break. While there is one, it is certainly in use. */
  steadyUsers: Set<Design>;
}

/**
 * Knows what the controller may delete. The controller can lag behind the edits, so it may act on any design
 * since the cluster last converged. `note` comes before each edit is sent.
 */
export class Deletions {
  readonly #designs: readonly Design[];
  readonly #doubts = new Map<Design, Doubts>();
  readonly #unwanted = new Set<string>();
  readonly #policies = new Map<string, Set<Policy>>();
  readonly #ownDeletions = new Set<string>();

  constructor(designs: readonly Design[]) {
    this.#designs = designs;
    this.note();
  }

  note(): void {
    for (const design of this.#designs) {
      const doubts = this.#doubtsOf(design);
      doubts.deleted ||= design.state !== 'live';
      doubts.unpublished ||= !design.publishes;
      for (const user of doubts.steadyUsers) if (!uses(user, design, design.exportTo)) doubts.steadyUsers.delete(user);

      const unused = doubts.steadyUsers.size === 0;
      if (unused && (doubts.deleted || doubts.unpublished)) this.#unwanted.add(keyFor(design, 'Output'));
      for (const [key, policy] of membersOf(design)) {
        if (!policy || (unused && doubts.deleted)) this.#unwanted.add(key);
        if (policy && design.state !== 'absent') this.#policiesOf(key).add(policy);
      }
    }
  }

  /** The Stack is about to be deleted by force, so its importers no longer protect it. */
  noteForced(design: Design): void {
    this.#doubtsOf(design).steadyUsers.clear();
  }

  /** The soak itself is about to delete this. */
  noteOwnDeletion(key: string): void {
    this.#ownDeletions.add(key);
  }

  /** Why this object should not have been deleted, if it should not. */
  objectionTo(key: string): string | undefined {
    if (this.#ownDeletions.delete(key)) return undefined;
    if (!this.#unwanted.has(key)) return 'it was wanted, or is not theirs';
    const policies = this.#policiesOf(key);
    return policies.has('Retain') && !policies.has('Delete') ? 'it was retained' : undefined;
  }

  mayBeRetained(key: string): boolean {
    return this.#policiesOf(key).has('Retain');
  }

  /** The cluster has converged, so the controller has seen every edit, and the doubts end. */
  checkpoint(seen: Checkpoint): void {
    this.#unwanted.clear();
    this.#ownDeletions.clear();
    for (const design of this.#designs) {
      const exportTo = seen.exportTo(design);
      const users = this.#designs.filter((user) => exportTo && uses(user, design, exportTo));
      this.#doubts.set(design, { deleted: false, unpublished: false, steadyUsers: new Set(users) });
      if (!seen.isPruned(design)) continue;
      for (const [key, policy] of membersOf(design)) {
        const wanted = design.state === 'live' && policy;
        // What outlasts pruning unwanted is retained, and must stay.
        this.#policies.set(key, new Set<Policy>(!wanted && seen.exists(key) ? ['Retain'] : []));
      }
    }
    this.note();
  }

  #doubtsOf(design: Design): Doubts {
    const doubts = this.#doubts.get(design) ?? { deleted: false, unpublished: false, steadyUsers: new Set() };
    this.#doubts.set(design, doubts);
    return doubts;
  }

  #policiesOf(key: string): Set<Policy> {
    const policies = this.#policies.get(key) ?? new Set();
    this.#policies.set(key, policies);
    return policies;
  }
}

export interface Checkpoint {
  exists(key: string): boolean;
  /** Of its Output, if that exists. */
  exportTo(design: Design): string[] | undefined;
  /** Whether nothing keeps the Stack's unwanted objects. */
  isPruned(design: Design): boolean;
}

function uses(user: Design, producer: Design, exportTo: readonly string[]): boolean {
  return user.state === 'live' && user.imports.get(producer) === 'required' && mayImport(user, producer, exportTo);
}
