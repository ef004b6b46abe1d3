import { formatPath, type Path } from '@stackwire/expr/json';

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
