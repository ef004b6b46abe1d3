import { isNamespaceName, isObjectName, keyIn, type Stack } from '@stackwire/api';
import { STACKS, unlessForbidden } from '@stackwire/api/kubernetes';
import { writeYaml } from '@stackwire/expr/yaml';
import { requireFreeName } from '../bind/names.ts';
import { obstaclesTo } from '../bind/obstacles.ts';
import { sourceKeyOf, stackOf, type Binding } from '../bind/stack.ts';
import { parseWorkload } from '../bind/workloads.ts';
import { connect } from '../connect.ts';
import { Failure } from '../failure.ts';
import type { ClusterOptions } from '../flags/shared.ts';
import { checkPrefix } from '../outputs/env.ts';
import { printObjects, type DataFormat } from '../print-data.ts';
import { complain, paint, printLine, printWrapped } from '../terminal.ts';
import { createOrUpdate } from '../write.ts';

interface Options extends ClusterOptions {
  name?: string;
  prefix?: string;
  restart?: string[];
  serviceAccount?: string;
  dryRun?: boolean;
  output: DataFormat;
}

export async function run(options: Options, reference: string): Promise<number> {
  const { prefix = '', restart = [], serviceAccount } = options;
  const [, from, output = ''] = /^(?:([^/]*)\/)?(.*)$/.exec(reference) ?? [];
  if (!isObjectName(output) || (from !== undefined && !isNamespaceName(from))) {
    throw new Failure(`${reference} is not of the form NAMESPACE/OUTPUT, such as data/db`);
  }
  checkPrefix(prefix);
  const workloads = restart.map(parseWorkload);
  const { client, namespace } = await connect(options);
  const name = options.name ?? output;
  const source = { name: output, namespace: from ?? namespace };
  const binding: Binding = { namespace, name, source, prefix, workloads, serviceAccountName: serviceAccount };

  let stack: Stack;
  if (options.dryRun) {
    const live = (await unlessForbidden(client.get<Stack>(STACKS, namespace, name))) ?? null;
    await requireFreeName(client, binding, live);
    stack = stackOf({ ...binding, serviceAccountName: serviceAccount ?? live?.spec.serviceAccountName });
    printObjects([stack], options.output);
  } else {
    const { outcome, after } = await createOrUpdate<Stack>(client, STACKS, binding, async (live) => {
      await requireFreeName(client, binding, live);
      const wanted = stackOf(binding);
      return live ? { ...live, spec: { ...live.spec, ...wanted.spec } } : wanted;
    });
    stack = after;
    report(binding, outcome);
  }

  const { warnings, remedy } = await obstaclesTo(client, binding, stack);
  for (const warning of warnings) complain(warning, 'warning');
  if (remedy && !options.dryRun) {
    printWrapped([paint('bold', 'What to do:'), ` ${remedy.advice}`], '  ', process.stderr);
    printLine([paint('cyan', `  ${remedy.command}`)], process.stderr);
  }
  return 0;
}

function report(binding: Binding, outcome: string): void {
  const { namespace, name, workloads } = binding;
  printLine([`Stack ${keyIn(namespace, name)} ${outcome}`]);
  printLine([`  keeps Secret ${name} filled from Output ${sourceKeyOf(binding)}`]);
  for (const workload of workloads) {
    printLine([`  restarts ${workload.resource.kind} ${workload.name} when a value changes`]);
  }
  // A name such as 123 or on is no string to YAML.
  const quoted = writeYaml(name).trim();
  printLine(['Add this to each container that needs the values:']);
  printLine([paint('cyan', `  envFrom: [{secretRef: {name: ${quoted}}}]`)]);
  printLine(['To see whether it is Ready:']);
  printLine([paint('cyan', `  stackwire status ${name} -n ${namespace}`)]);
}
