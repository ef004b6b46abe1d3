import { API_VERSION, isObjectName, keyOf, type ExportTo, type Output } from '@stackwire/api';
import { markOf, OUTPUTS, SECRETS, unlessForbidden } from '@stackwire/api/kubernetes';
import { outputSecret } from '@stackwire/engine';
import type { StoredJsonObject } from '@stackwire/expr/json';
import type { Client } from '@stackwire/kube';
import { connect } from '../connect.ts';
import { Failure, NO } from '../failure.ts';
import type { ClusterOptions } from '../flags/shared.ts';
import { printObjects, type DataFormat } from '../print-data.ts';
import { readContent, type Sources } from '../publish/content.ts';
import { hasSecretValues } from '../publish/secret.ts';
import { printLine } from '../terminal.ts';
import { gather } from '../topology/gather.ts';
import { createOrUpdate, refused, send, type Written } from '../write.ts';

interface Options extends ClusterOptions, Sources {
  exportTo?: string[];
  dryRun?: boolean;
  output: DataFormat;
}

const MOST_KEYS_SHOWN = 20;

export async function run(options: Options, name: string): Promise<number> {
  if (!isObjectName(name)) {
    throw new Failure(
      `${name} cannot name an Output: use lower-case letters, digits, "-" and ".", and -n for its namespace`,
    );
  }
  const { values, secretValues } = await readContent(options);
  const { client, namespace } = await connect(options);
  const keys = Object.keys(secretValues).sort();
  const secret = keys.length > 0 ? outputSecret(namespace, name, secretValues) : undefined;
  const blank: Output = { apiVersion: API_VERSION, kind: 'Output', metadata: { namespace, name }, spec: {} };
  const specOver = (live: Output | null): Output['spec'] =>
    ({
      ...live?.spec,
      values: values as StoredJsonObject,
      secretRef: secret && { name: secret.metadata.name, keys },
      exportTo: exportsOver(live?.spec.exportTo, options.exportTo),
    }) as Output['spec'];

  if (options.dryRun) {
    const live = (await unlessForbidden(client.get<Output>(OUTPUTS, namespace, name))) ?? null;
    await refuseIfOfStack(client, live, blank);
    printObjects([...(secret ? [secret] : []), { ...blank, spec: specOver(live) }], options.output);
    return 0;
  }

  let creation: Promise<unknown> | undefined;
  const written = await createOrUpdate<Output>(client, OUTPUTS, { namespace, name }, async (live) => {
    await refuseIfOfStack(client, live, blank);
    const spec = specOver(live);
    if (secret && live?.spec.secretRef && (await hasSecretValues(client, live, secretValues))) {
      spec.secretRef = live.spec.secretRef;
    } else if (secret) {
      const attempt = { verb: 'create', resource: SECRETS, namespace, name: secret.metadata.name };
      await (creation ??= send(client, SECRETS, 'create', secret).catch(refused(attempt)));
    }
    return { ...(live ?? blank), spec };
  });
  report(written);
  return 0;
}

function exportsOver(before: ExportTo | undefined, namespaces: string[] | undefined): ExportTo | undefined {
  return namespaces ? { ...before, namespaces: [...new Set(namespaces)].sort() } : before;
}

/** A Stack that has not published its Output yet would find the name taken. */
async function refuseIfOfStack(client: Client, live: Output | null, blank: Output): Promise<void> {
  const key = keyOf(blank);
  const { namespace } = blank.metadata;
  const stack = live
    ? markOf(live)
    : (await unlessForbidden(gather(client, { namespace })))?.topology.sourceOf(key).producer;
  if (stack === undefined) return;
  throw new Failure(`Output ${key} belongs to Stack ${stack}, so nothing was written: choose another name`, NO);
}

function report({ outcome, before, after }: Written<Output>): void {
  const keysOf = ({ spec }: Output): string[] => [...Object.keys(spec.values ?? {}), ...(spec.secretRef?.keys ?? [])];
  const { values = {}, secretRef, exportTo } = after.spec;
  const kept = new Set(keysOf(after));
  const importers = [...(exportTo?.namespaces ?? []), ...(exportTo?.namespaceSelector ? ['(by label)'] : [])];
  const rows: [string, string[]][] = [
    ['values', Object.keys(values).sort()],
    ['secret values', secretRef?.keys ?? []],
    ['removed', before ? keysOf(before).filter((key) => !kept.has(key)) : []],
    ['exported to', importers.length > 0 ? importers : ['no other namespace']],
  ];
  printLine([`Output ${keyOf(after)} ${outcome}`]);
  for (const [label, items] of rows.filter(([, items]) => items.length > 0)) {
    const more = items.length > MOST_KEYS_SHOWN ? ` and ${items.length - MOST_KEYS_SHOWN} more` : '';
    printLine([`  ${label}: ${items.slice(0, MOST_KEYS_SHOWN).join(', ')}${more}`]);
  }
}
