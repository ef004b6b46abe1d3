import { nearest } from '@stackwire/expr/nearest';
import { adviseThisUser } from '../access/remedies.ts';
import { connect } from '../connect.ts';
import { Failure, NO } from '../failure.ts';
import type { ClusterOptions } from '../flags/shared.ts';
import { printData, type DataFormat } from '../print-data.ts';
import { readInstance, reportInstance, stackBehind } from '../status/instance.ts';
import { printReport } from '../status/report.ts';
import { printTable } from '../status/table.ts';
import { complain, printLine } from '../terminal.ts';
import { gather } from '../topology/gather.ts';
import { controllerTrouble } from '../topology/heartbeat.ts';
import { nearestCauses, rootCauses, type StackView } from '../topology/view.ts';

interface Options extends ClusterOptions {
  allNamespaces?: boolean;
  output: 'text' | DataFormat;
}

export async function run(options: Options, subjectName?: string): Promise<number> {
  const { allNamespaces = false, output } = options;
  if (allNamespaces && subjectName !== undefined) {
    throw new Failure('a Stack is named within one namespace: use -n, not -A');
  }
  const { client, namespace: own } = await connect(options);
  const instance = subjectName?.includes('/') ? await readInstance(client, own, subjectName) : undefined;
  const name = instance ? await stackBehind(client, instance) : subjectName;
  if (instance && name === undefined) return reportInstance(instance, output);
  const namespace = allNamespaces ? undefined : own;
  const [{ subjects, views }, trouble] = await Promise.all([
    gather(client, { namespace, name }),
    controllerTrouble(client),
  ]);
  await adviseThisUser(client, views.values());
  const find = (key: string): StackView | undefined => views.get(key);
  const [subject] = subjects;

  if (name !== undefined) {
    if (subject === undefined) throw absence(own, name, views.values());
    if (output === 'text') printReport(subject, find);
    else printData({ ...publicFields(subject), rootCauses: rootCauses(subject.key, find) }, output);
  } else if (output !== 'text') {
    const causes = nearestCauses(views);
    const items = subjects.map((view) => ({ ...publicFields(view), rootCause: causes.get(view.key) }));
    printData({ apiVersion: 'v1', kind: 'List', items }, output);
  } else if (subject !== undefined) printTable(subjects, views, allNamespaces);
  else {
    printLine(
      [`No Stacks in ${namespace === undefined ? 'any namespace' : `the namespace ${namespace}`}.`],
      process.stderr,
    );
  }

  if (trouble !== undefined) complain(`${trouble}. No status changes until it runs.`, 'warning');
  return subjects.every(({ state }) => state === 'Ready') ? 0 : NO;
}

function absence(namespace: string, name: string, seen: Iterable<StackView>): Failure {
  const near = nearest(
    name,
    [...seen].filter((view) => view.namespace === namespace).map((view) => view.name),
  );
  return new Failure(
    `Stack ${namespace}/${name} does not exist${near === undefined ? '' : `; did you mean ${near}?`}`,
    NO,
  );
}

function publicFields({ key: _key, causes: _causes, ...fields }: StackView): object {
  return fields;
}
