import { keyOf } from '@stackwire/api';
import type { ImportResult } from '../evaluate/imports.ts';
import { nameSome } from '../manifest/text.ts';
import type { Pass } from '../pass.ts';

/** The optional imports that have resolved under the current spec, by their Outputs. */
function resolvedBefore({ stack, setup }: Pass): string[] {
  const stored = stack.status?.resolvedImports;
  return stored?.revision === setup.revision ? stored.names : [];
}

const outputOf = ({ wired: { source } }: ImportResult): string => (source ? keyOf({ metadata: source }) : '');

/** Stored before anything is made from an optional import, so that its loss holds pruning even after a crash. */
export function noteResolvedImports(pass: Pass, imports: readonly ImportResult[]): void {
  const before = resolvedBefore(pass);
  const names = new Set([
    ...before,
    ...imports.filter(({ wired, resolved }) => wired.optional && resolved).map(outputOf),
  ]);
  if (names.size > before.length) {
    pass.status.note({ resolvedImports: { revision: pass.setup.revision, names: [...names].sort() } });
  }
}

/** Says which optional imports had resolved under this spec and do not now, if any. Nothing may be deleted meanwhile. */
export function lossOfImports(pass: Pass, imports: readonly ImportResult[]): string | undefined {
  const before = resolvedBefore(pass);
  const lost = imports.filter((result) => !result.resolved && before.includes(outputOf(result)));
  if (lost.length === 0) return undefined;
  const names = nameSome(lost.map(({ name }) => JSON.stringify(name)));
  return `the optional import ${names} had resolved and is lost; restore it, or edit the spec`;
}
