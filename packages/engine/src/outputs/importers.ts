import type { Output } from '@stackwire/api';
import { publisherOf } from '../graph/consent.ts';
import type { Graph } from '../graph/graph.ts';
import { readyFinding, stamp } from '../status/conditions.ts';
import { isOutputReady } from './imported.ts';

const MOST_IMPORTERS_LISTED = 100;

export function importerStatus(graph: Graph, output: string): { importerCount: number; importers: string[] } {
  const importers = graph.importers(output);
  return { importerCount: importers.length, importers: importers.slice(0, MOST_IMPORTERS_LISTED) };
}

/** The status of an Output that no Stack publishes. Undefined if it has that already. */
export function handWrittenStatus(output: Output): Output['status'] {
  if (publisherOf(output) !== undefined || isOutputReady(output)) return undefined;
  return { conditions: [stamp(readyFinding(undefined, 'written by hand'))] };
}
