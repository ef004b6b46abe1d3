import { isNamespaceOrAll, isObjectName } from '@stackwire/api';
import { InvalidArgumentError } from 'commander';
import { collect, outputFlag, type Declaration } from './shared.ts';

function objectName(text: string): string {
  if (!isObjectName(text)) throw new InvalidArgumentError('It is not a valid name.');
  return text;
}

function namespaceList(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').flatMap((name) => name.trim() || []);
  if (!names.every(isNamespaceOrAll)) throw new InvalidArgumentError('It must be names of namespaces, or "*".');
  return [...earlier, ...names];
}

export const SHARING: Declaration[] = [
  {
    usage: 'catalog',
    summary: 'List the Outputs that a namespace may import, and the templates that you may read',
    details:
      'Creates the Catalog "default" if the namespace has none. Exits 1 if it has none and you may not create one.',
    flags: (command) => command.addOption(outputFlag('text', 'json', 'yaml')),
    examples: ['catalog -n shop', 'catalog -o json'],
    load: () => import('../commands/catalog.ts'),
  },
  {
    usage: 'publish <name>',
    summary: "Write an Output from Terraform's outputs, files or flags",
    details: 'The values given replace all its values. Exits 1 if it is refused, or the Output belongs to a Stack.',
    flags: (command) =>
      command
        .option('--from-terraform <file>', 'what "terraform output -json" printed, or - for standard input', collect)
        .option('--values <file>', 'values as YAML; may be repeated, and later files win', collect)
        .option('--set <key=value>', 'one value, such as port=5432 or zones[0]=a; may be repeated', collect)
        .option('--set-string <key=value>', 'the same, but the value is always a string', collect)
        .option('--export-to <namespaces>', 'who may import it: a,b or "*" (default: as before)', namespaceList)
        .option('--dry-run', 'print it instead, with its secret values')
        .addOption(outputFlag('yaml', 'json')),
    examples: ['publish db -n data --from-terraform outputs.json --export-to shop', 'publish site --set region=eu-1'],
    load: () => import('../commands/publish.ts'),
  },
  {
    usage: 'bind <namespace/output>',
    summary: "Keep a Secret filled with an Output's values, as environment variables",
    details: 'Applies a Stack that does so. Exits 1 if it is refused, or the name is taken by something else.',
    flags: (command) =>
      command
        .option('--name <name>', "the name of the Stack and the Secret (default: the Output's)", objectName)
        .option('--prefix <text>', "goes before every variable's name, such as DB_")
        .option('--restart <kind/name>', 'a workload to restart when a value changes; may be repeated', collect)
        .option(
          '--service-account <name>',
          'the account that the Stack runs as (default: its present one, or stackwire)',
          objectName,
        )
        .option('--dry-run', 'print the Stack instead')
        .addOption(outputFlag('yaml', 'json')),
    examples: ['bind data/db -n shop --prefix DB_ --restart deployment/web', 'bind data/db --dry-run > db.yaml'],
    load: () => import('../commands/bind.ts'),
  },
];
