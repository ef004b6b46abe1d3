import { keyIn } from '@stackwire/api';
import type { KubeObject } from '@stackwire/api/kubernetes';
import {
  isProblem,
  secretValuesOf,
  type Imported,
  type ImportSource,
  type Problem,
  type World,
  type Written,
} from '@stackwire/engine';
import type { Pass } from '../pass.ts';
import { applyObject } from './apply.ts';
import { patchObject } from './patch.ts';

/** The live World: the Stack's reader, and the one way in which members get written. */
export function liveWorld(pass: Pass): World {
  const { reader, setup, stack, ledger } = pass;
  const stored = stack.status?.resolvedImports;
  const resolved = new Set(stored?.revision === setup.revision ? stored.names : []);

  /** Stored before anything is made from an optional import, so that its loss holds pruning even after a crash. */
  const noteResolved = async (source: ImportSource): Promise<Imported | null | Problem> => {
    const imported = await reader.import(source);
    const optional = setup.imports.some((wired) => wired.optional && wired.source === source);
    const key = keyIn(source.namespace, source.name);
    if (optional && imported && !isProblem(imported) && !resolved.has(key) && secretValuesOf(imported)) {
      ledger.note({ resolvedImports: { revision: setup.revision, names: [...resolved.add(key)].sort() } });
    }
    return imported;
  };
  const written = (object: KubeObject | Problem): Written | Problem => (isProblem(object) ? object : { object });

  return {
    preview: false,
    cluster: () => reader.cluster(),
    kind: (apiVersion, kind, remote) => reader.kind(apiVersion, kind, remote),
    read: (ref, remote) => reader.read(ref, remote),
    list: (query, remote) => reader.list(query, remote),
    hasOutput: (name) => reader.hasOutput(name),
    import: noteResolved,
    apply: (write) => applyObject(pass, write).then(written),
    patch: (write) => patchObject(pass, write).then(written),
  };
}
