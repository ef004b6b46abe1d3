import { isJsonObject, parseJson } from '@stackwire/expr/json';

/** A command of `stackwire rollout`, as its annotation holds it. */
export interface Command {
  action: 'approve' | 'promote' | 'undo' | 'retry';
  /** The newest revision, as its sender saw it. */
  revision: string;
  /** For `approve`. */
  step?: number;
  /** For `undo`. */
  to?: string;
}

/** The time tells a command from an earlier one that reads the same. */
export function formatCommand(command: Command): string {
  return JSON.stringify({ ...command, time: new Date().toISOString() });
}

const LONGEST_COMMAND = 500;

/** Undefined for text that is no command. Anyone who may patch the object can have written it. */
export function parseCommand(text: string): Partial<Command> | undefined {
  try {
    const json = text.length > LONGEST_COMMAND ? null : parseJson(text);
    return isJsonObject(json) ? json : undefined;
  } catch {
    return undefined;
  }
}
