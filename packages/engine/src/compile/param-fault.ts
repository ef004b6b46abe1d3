import { formatPath, unknownPaths, type JsonObject, type Path } from '@stackwire/expr/json';

/** Something wrong with a Stack's params. */
export interface ParamFault {
  /** An unknown `key`, a `value` against the schema's keywords, a CEL `rule`, or a `limit` of size. */
  kind: 'key' | 'value' | 'rule' | 'limit';
  /** Starts with `params`. */
  path: Path;
  message: string;
}

export function describeParamFault({ kind, path, message }: ParamFault): string {
  // A rule's message is its author's, and need not go on from the path as a sentence.
  return `${formatPath(path)}${kind === 'rule' ? ':' : ''} ${message}`;
}

/** The faults that hold whatever the unknown values come to be. */
export function certainFaults(faults: ParamFault[], params: JsonObject): ParamFault[] {
  const unknown = faults.length > 0 ? unknownPaths(params, ['params']) : [];
  return faults.filter((fault) => !unknown.some((path) => restsOn(fault, path)));
}

/** Whether the fault is a verdict on the value at `path`, or on one that holds it. */
function restsOn({ kind, path: judged }: ParamFault, path: Path): boolean {
  // The validator cannot tell an index from a key that is all digits.
  return (kind === 'value' || kind === 'rule') && judged.every((step, index) => String(step) === String(path[index]));
}
