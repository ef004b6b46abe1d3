import { InvalidArgumentError, Option, type Command } from 'commander';
import { collect, collectList, fileFlags, outputFlag, type Declaration } from './shared.ts';

const DEFAULT_KUBE_VERSION = '1.34.0';

export function kubeVersion(text: string): string {
  const [, minor, patch = '.0'] = /^v?(\d+\.\d+)(\.\d+)?(?:[-+].*)?$/.exec(text) ?? [];
  if (minor === undefined) throw new InvalidArgumentError('It must be a version such as 1.34.3.');
  return minor + patch;
}

function clusterFactFlags(command: Command): Command {
  return command
    .option('--kube-version <version>', 'the value of cluster.version', kubeVersion, DEFAULT_KUBE_VERSION)
    .option('-a, --api-versions <list>', 'more APIs for cluster.has, as group/version[/Kind]', collectList);
}

export const AUTHORING: Declaration[] = [
  {
    usage: 'check',
    summary: 'Report every fault that shows without running a Stack',
    details: 'Needs no cluster. Exits 1 if there is a fault.',
    flags: (command) =>
      fileFlags(command)
        .option('--live', "use the cluster's schemas and templates, to find misspelt fields in any kind")
        .addOption(outputFlag('text', 'json', 'yaml')),
    examples: ['check -f stacks/', 'check -f web.yaml --live'],
    load: () => import('../commands/check.ts'),
  },
  {
    usage: 'render',
    summary: 'Print the objects and Outputs that Stacks would make',
    details: 'Needs no cluster: the other objects in the files stand for it. Exits 1 if a Stack would not be Ready.',
    flags: (command) =>
      clusterFactFlags(fileFlags(command))
        .option('--show-secrets', 'print the values of Secrets, and the secret values of Outputs')
        .addOption(outputFlag('yaml', 'json')),
    examples: ['render -f stacks.yaml -f redis.yaml', 'render -f web.yaml -a projectcontour.io/v1/HTTPProxy'],
    load: () => import('../commands/render.ts'),
  },
  {
    usage: 'test [path...]',
    summary: 'Run the *.test.yaml files, which say what Stacks and templates must render',
    details: 'Needs no cluster. Searches folders at any depth, by default this one. Exits 1 if a test fails.',
    flags: (command) => clusterFactFlags(command).addOption(outputFlag('text', 'junit')),
    examples: ['test templates/', 'test web.test.yaml -o junit > report.xml'],
    load: () => import('../commands/test.ts'),
  },
  {
    usage: 'plan',
    summary: 'Show what applying Stacks or templates would change, downstream too',
    details: 'Uses server-side dry run and writes nothing. Exits 1 if a Stack would break.',
    flags: (command) =>
      fileFlags(command, { required: false })
        .option('--delete <name>', 'plan the deletion of this Stack, or KIND/NAME; may be repeated', collect)
        .option('--fail-on-delete', 'also exit 1 if anything would be deleted or replaced')
        .option('--strict', 'also exit 1 if the plan is incomplete')
        .addOption(outputFlag('text', 'json', 'yaml')),
    examples: ['plan -f cache.yaml -n data', 'plan -f templates/ -o json --strict', 'plan --delete web -n shop'],
    load: () => import('../commands/plan.ts'),
  },
  {
    usage: 'rbac',
    summary: 'Print the least ServiceAccount, Roles and bindings that Stacks need',
    details: 'Needs a cluster only for kinds that are neither built in nor defined by a CRD in the files.',
    flags: (command) =>
      fileFlags(command)
        .option('--skip-account', 'leave out the ServiceAccount, where something else makes it')
        .addOption(outputFlag('yaml', 'json')),
    examples: ['rbac -f web.yaml -n shop | kubectl apply -f -', 'rbac -f web.yaml -n shop --skip-account'],
    load: () => import('../commands/rbac.ts'),
  },
  {
    usage: 'eval [expression]',
    summary: 'Evaluate a CEL expression',
    flags: (command) =>
      command
        .option('--stack <name>', "see a live Stack's params, imports and members")
        .addOption(new Option('--batch', 'read a JSON array of expressions from standard input').conflicts('stack'))
        .addOption(outputFlag('json', 'yaml')),
    examples: [`eval "toEnv({'db': {'port': 5432}})"`, 'eval --stack cache -n data redis.status.host'],
    load: () => import('../commands/eval.ts'),
  },
];
