import { isNamespaceName } from '@stackwire/api';
import { InvalidArgumentError, Option, type Command } from 'commander';

/** The global flags, which every `run` is given. */
export interface ClusterOptions {
  kubeconfig?: string | undefined;
  context?: string | undefined;
  namespace?: string | undefined;
}

export interface FileOptions {
  filename: string[];
  recursive?: boolean | undefined;
}

/** What a command does with its options, global ones included, and its arguments. Resolves to the exit code. */
export type Action = (options: never, ...args: never[]) => Promise<number>;

export interface Declaration {
  /** The name and the arguments, such as `status [name]`. */
  usage: string;
  summary: string;
  details?: string;
  flags?: (command: Command) => void;
  /** Each is what follows `stackwire`. */
  examples: string[];
  load: () => Promise<{ run: Action }>;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function collectList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',')];
}

export function positiveNumber(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) === 0) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

export function namespaceName(text: string): string {
  if (!isNamespaceName(text)) throw new InvalidArgumentError('It is not a valid name.');
  return text;
}

export function fileFlags(command: Command, { required = true } = {}): Command {
  const files = new Option('-f, --filename <path>', 'a file, a folder, or - for standard input; may be repeated');
  return command
    .addOption(files.argParser(collect).makeOptionMandatory(required))
    .option('-R, --recursive', 'read the folders inside a folder too');
}

/** The first format is the default. */
export function outputFlag(...formats: [string, ...string[]]): Option {
  return new Option('-o, --output <format>', 'how to print').choices(formats).default(formats[0]);
}
