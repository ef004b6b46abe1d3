import { API_VERSION, keyIn, OUTPUT_MARK, STACK_MARK, type ExportTo, type Output } from '@stackwire/api';
import { identityOf, markOf, OUTPUTS, refOf, type KubeObject } from '@stackwire/api/kubernetes';
import {
  accountOf,
  isOutputReady,
  isProblem,
  outputConflict,
  placeOf,
  secretValuesOf,
  solved,
  type Evaluation,
  type Imported,
  type OutputContent,
  type OutputResult,
  type Problem,
} from '@stackwire/engine';
import { accountBehind, exportOfLastValues } from '@stackwire/engine/graph';
import { UNKNOWN_TEXT } from '@stackwire/expr';
import { canonicalJson, sameJson } from '@stackwire/expr/json';
import type { Change } from './ground.ts';
import { LEVELS } from './layers.ts';
import { refTo } from './state.ts';
import type { PreviewWorld } from './world.ts';

type SecretValues = Record<string, string | null>;

export interface OutputChange extends Change {
  secretValues: { before: SecretValues; after: SecretValues };
}

/** What to make of one Output. Without `content` it keeps its values, and without `ready` its readiness. */
interface Edition {
  name: string;
  exportTo: ExportTo | undefined;
  content?: OutputContent | undefined;
  ready?: boolean;
}

/** Lays down the Outputs as the Stack would publish them, and gives the results with any conflict in them. */
export async function publish(
  world: PreviewWorld,
  { problem, outputs }: Evaluation,
): Promise<{ results: OutputResult[]; changes: OutputChange[] }> {
  const unwired = (problem ? world.state.publishedBy(world.setup.key) : [])
    .filter(({ metadata }) => !outputs.some(({ name }) => name === metadata.name))
    .map(({ metadata: { name }, spec: { exportTo } }) => edit(world, { name, exportTo, ready: false }));
  const declared = outputs.map(async ({ name, wired: { excluded, exportTo }, content, outcome }) =>
    excluded ? undefined : edit(world, { name, exportTo, content, ready: !isProblem(outcome) }),
  );
  const edits = await Promise.all([...declared, ...unwired]);
  const results = outputs.map((result, index) => {
    const conflict = edits[index];
    return isProblem(conflict) ? { ...result, outcome: conflict.at(placeOf('output', result.name)) } : result;
  });
  return { results, changes: changesAmong(edits) };
}

/** All that a suspended or deleted Stack would still write to its Outputs. */
export async function updateExports(world: PreviewWorld): Promise<OutputChange[]> {
  const declared = world.setup.outputs.filter(({ name, excluded }) => !excluded && world.hasOutput(name));
  return changesAmong(await Promise.all(declared.map(({ name, exportTo }) => edit(world, { name, exportTo }))));
}

/** The Outputs of a Stack whose spec is not wholly known. */
export async function publishUnknown(world: PreviewWorld): Promise<OutputChange[]> {
  const content = { values: {}, secretValues: {}, unknown: true };
  const declared = world.setup.outputs.filter(({ excluded }) => !excluded);
  return changesAmong(
    await Promise.all(declared.map(({ name, exportTo }) => edit(world, { name, exportTo, content, ready: true }))),
  );
}

function changesAmong(edits: (OutputChange | Problem | undefined)[]): OutputChange[] {
  return solved(edits).filter((change) => change !== undefined);
}

async function edit(world: PreviewWorld, edition: Edition): Promise<OutputChange | Problem | undefined> {
  const { state, setup } = world;
  const { name, content } = edition;
  const key = keyIn(setup.namespace, name);
  const existing = state.output(key, LEVELS.removal);
  if (!world.hasOutput(name)) {
    const conflict = outputConflict(key, setup.key, state.graph.producer(key)?.key, existing);
    if (conflict !== undefined) world.listen(identityOf(refTo(OUTPUTS, key)));
    if (conflict !== undefined || content === undefined) return conflict;
  }

  const imported = existing && (await withSecret(existing, world));
  const ofAnotherAccount = isOfAnotherAccount(imported?.secret ?? null, world);
  const exportTo = content
    ? edition.exportTo
    : exportOfLastValues(edition.exportTo, existing?.spec.exportTo, { setup, ofAnotherAccount });
  const ready = edition.ready ?? (existing !== undefined && isOutputReady(existing));
  const before = (imported && secretValuesOf(imported)) ?? {};
  const after = content?.secretValues ?? before;
  const keys = Object.keys(after).sort();
  const sameSecrets = sameJson(before, after);
  const newSecret = keys.length > 0 ? { name: UNKNOWN_TEXT, keys } : undefined;
  const values = content?.unknown ? UNKNOWN_TEXT : (content?.values ?? existing?.spec.values);
  const output = {
    apiVersion: API_VERSION,
    kind: 'Output',
    metadata: { name, namespace: setup.namespace, annotations: { [STACK_MARK]: setup.key, [OUTPUT_MARK]: name } },
    spec: definedOf({
      values,
      secretRef: sameSecrets ? existing?.spec.secretRef : newSecret,
      exportTo,
    }),
    status: { conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }] },
  } as Output;

  const essence = (of: Output): string => canonicalJson([markOf(of), of.spec, isOutputReady(of)]);
  const action = !existing ? 'create' : essence(existing) === essence(output) ? 'unchanged' : 'update';
  const change: Change = {
    action,
    ref: refOf(output),
    before: (existing as KubeObject | undefined) ?? null,
    after: (action === 'unchanged' ? existing : output) as KubeObject,
  };
  const published = content && (content.unknown ? 'unknown' : { secretValues: after });
  world.lay({ level: LEVELS.apply, change, predicted: false, content: published });
  return { ...change, secretValues: { before, after } };
}

async function withSecret(output: Output, world: PreviewWorld): Promise<Imported> {
  const secret = await world.secretOf(output);
  return { output, secret: isProblem(secret) ? null : secret };
}

/** A Secret that the user may not read is taken to be of the account that the Stack runs as now. */
function isOfAnotherAccount(secret: KubeObject | null, { state, stack, setup }: PreviewWorld): boolean {
  if (secret === null) return false;
  const unread = secret.metadata.name === UNKNOWN_TEXT;
  const account = unread ? accountOf(state.ground.stacks.get(setup.key) ?? stack) : accountBehind(secret);
  return account !== accountOf(stack);
}

function definedOf(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
