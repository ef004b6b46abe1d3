import { writeYaml } from '@stackwire/expr/yaml';
import { stringifyJson, type Json } from '@stackwire/expr/json';
import { printable } from './terminal.ts';

export type DataFormat = 'json' | 'yaml';

function encode(value: unknown, format: DataFormat): string {
  return printable(format === 'json' ? `${stringifyJson(value, 2)}\n` : writeYaml(value as Json), '\n');
}

export function printData(value: unknown, format: DataFormat): void {
  process.stdout.write(encode(value, format));
}

/** As kubectl prints them: YAML documents, each under its comment if it has one, or in JSON a `List` unless there is just one. */
export function printObjects(items: readonly unknown[], format: DataFormat, comments: readonly string[] = []): void {
  if (format === 'json') {
    return printData(items.length === 1 ? items[0] : { apiVersion: 'v1', kind: 'List', items }, format);
  }
  const heading = (comment: string | undefined): string => (comment ? `# ${printable(comment)}\n` : '');
  process.stdout.write(items.map((item, index) => heading(comments[index]) + encode(item, format)).join('---\n'));
}
