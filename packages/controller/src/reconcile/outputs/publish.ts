import {
  API_VERSION,
  FIELD_MANAGER,
  keyIn,
  keyOf,
  OUTPUT_MARK,
  STACK_MARK,
  type ExportTo,
  type Output,
} from '@stackwire/api';
import { hasCode, identityOf, OUTPUTS, pathOf, provesAbsent } from '@stackwire/api/kubernetes';
import {
  accountOf,
  isProblem,
  outputConflict,
  placeOf,
  type Evaluation,
  type OutputContent,
  type OutputResult,
  type Problem,
} from '@stackwire/engine';
import { exportOfLastValues, isPublishedBy } from '@stackwire/engine/graph';
import { quickDigestOf } from '@stackwire/engine/manifest';
import { sameJson } from '@stackwire/expr/json';
import { didNotHappen, refusalOf } from '../../worlds/refusal.ts';
import type { Pass } from '../pass.ts';
import { readyFinding, stamp, type Finding } from '../status/conditions.ts';
import { importerStatus } from './upkeep.ts';

/** What to make of one Output. A part that is left out stays as it is. */
interface Edition {
  name: string;
  content?: OutputContent | undefined;
  export?: { to: ExportTo | undefined } | undefined;
  ready?: Finding;
}

/** Writes each Output, values and readiness at once, and gives the results with any refusal in them. */
export async function publish(pass: Pass, evaluation: Evaluation): Promise<OutputResult[]> {
  const { problem, outputs } = evaluation;
  const unwired = problem
    ? pass.services
        .publishedBy(pass.setup.key)
        .filter(({ metadata }) => !outputs.some(({ name }) => name === metadata.name))
    : [];
  await Promise.all(unwired.map(({ metadata: { name } }) => edit(pass, { name, ready: readyFinding(problem) })));
  return Promise.all(
    outputs.map(async (result) => {
      const { name, wired, content, outcome } = result;
      if (wired.excluded) return result;
      const edition = {
        name,
        export: { to: wired.exportTo },
        ready: readyFinding(isProblem(outcome) ? outcome : undefined),
      };
      const refusal = await edit(pass, { ...edition, content });
      if (refusal === undefined) return result;
      // The new values did not get through, so the old ones are no longer current.
      if (content !== undefined && refusal.reason === 'Rejected') {
        await edit(pass, { ...edition, ready: readyFinding(refusal) });
      }
      return { ...result, outcome: refusal.at(placeOf('output', name)) };
    }),
  );
}

/** All that a suspended or deleted Stack still writes to its Outputs. */
export async function updateExports(pass: Pass): Promise<(Problem | undefined)[]> {
  const declared = pass.setup.outputs.filter(({ name, excluded }) => !excluded && pass.reader.hasOutput(name));
  return Promise.all(declared.map(({ name, exportTo }) => edit(pass, { name, export: { to: exportTo } })));
}

/** Finds out what became of the writes that got no clear answer, since the watch may not have told yet. */
export async function resolveUnsureOutputs(pass: Pass): Promise<Problem | undefined> {
  const { namespace } = pass.setup;
  for (const name of pass.state.unsureOutputs) {
    try {
      await reread(pass, name);
    } catch (error) {
      return refusalOf(error, { who: 'the controller', verb: 'get', resource: OUTPUTS, namespace, name });
    }
    pass.state.unsureOutputs.delete(name);
  }
  return undefined;
}

/** Reads an Output from the API server into the cache. */
function reread({ services, setup: { namespace } }: Pass, name: string): Promise<Output | undefined> {
  const path = pathOf(OUTPUTS, namespace, name);
  return services.outputs
    .write(keyIn(namespace, name), () => services.cluster.client.request<Output>({ verb: 'get', path }))
    .catch((error: unknown) => (provesAbsent(error, name) ? undefined : Promise.reject(error)));
}

async function edit(pass: Pass, edition: Edition): Promise<Problem | undefined> {
  const { namespace } = pass.setup;
  const { name } = edition;
  for (let attempt = 1; ; attempt++) {
    try {
      const existing = attempt > 1 ? await reread(pass, name) : pass.services.outputs.get(keyIn(namespace, name));
      return await editFrom(pass, edition, existing);
    } catch (error) {
      if (attempt < 4 && (hasCode(error, 409) || provesAbsent(error, name))) continue;
      if (!didNotHappen(error)) pass.state.unsureOutputs.add(name);
      const sensitive = Object.keys(edition.content?.secretValues ?? {}).length > 0;
      return refusalOf(error, { who: 'the controller', verb: 'write', resource: OUTPUTS, namespace, name, sensitive });
    }
  }
}

async function editFrom(pass: Pass, edition: Edition, existing: Output | undefined): Promise<Problem | undefined> {
  const { services, setup } = pass;
  const { name, content } = edition;
  const ours = isPublishedBy(existing, setup.key);
  if (!ours) {
    const conflict = rivalry(pass, name, existing);
    if (conflict !== undefined || content === undefined) return conflict;
  }
  // An Output needs the finalizer behind it as much as a member does.
  const unprotected = await pass.ledger.save();
  if (unprotected !== undefined) return unprotected;
  const current = ours ? existing?.spec.secretRef : undefined;
  const home = { namespace: setup.namespace, name, stack: setup.key, account: accountOf(pass.stack), current };
  if (content !== undefined) {
    return services.secrets.provide(home, content.secretValues, (secretRef) =>
      store(pass, existing, revise(pass, edition, existing, secretRef)),
    );
  }
  const ofAnotherAccount = services.secrets.isOfAnotherAccount(home);
  const allowed = edition.export && {
    to: exportOfLastValues(edition.export.to, existing?.spec.exportTo, { setup, ofAnotherAccount }),
  };
  return store(pass, existing, revise(pass, { ...edition, export: allowed }, existing, current));
}

function rivalry({ services, setup, state }: Pass, name: string, existing: Output | undefined): Problem | undefined {
  const key = keyIn(setup.namespace, name);
  const producer = services.graph.producer(key)?.key;
  if (producer !== undefined && producer !== setup.key) state.memory.listen(`stack/${producer}`);
  return outputConflict(key, setup.key, producer, existing);
}

function revise(
  { services, setup }: Pass,
  edition: Edition,
  existing: Output | undefined,
  secretRef: Output['spec']['secretRef'],
): Output {
  const { name, content, ready } = edition;
  const annotations = { ...existing?.metadata.annotations, [STACK_MARK]: setup.key, [OUTPUT_MARK]: name };
  const status = existing?.status ?? importerStatus(services.graph, keyIn(setup.namespace, name));
  return {
    apiVersion: API_VERSION,
    kind: 'Output',
    metadata: { ...existing?.metadata, namespace: setup.namespace, name, annotations },
    spec: {
      values: content ? content.values : existing?.spec.values,
      secretRef,
      exportTo: edition.export ? edition.export.to : existing?.spec.exportTo,
    },
    status: { ...status, ...(ready && { conditions: [stamp(ready, existing?.status?.conditions)] }) },
  };
}

async function store(pass: Pass, existing: Output | undefined, output: Output): Promise<undefined> {
  const { services, cause, state } = pass;
  const essence = ({ metadata, spec, status }: Output): unknown => [metadata.annotations, spec, status?.conditions];
  if (existing !== undefined && sameJson(essence(existing), essence(output))) return undefined;
  const { namespace, name } = output.metadata;
  const identity = identityOf({ ...OUTPUTS, namespace, name });
  const rewrite = {
    identity,
    manager: FIELD_MANAGER,
    subject: `Output ${keyOf(output)}`,
    content: quickDigestOf(essence(output)),
    cause,
  };
  if (!state.throttle.allows(rewrite)) return undefined;
  const request = (): Promise<Output> =>
    services.cluster.client.request<Output>({
      verb: existing ? 'update' : 'create',
      path: pathOf(OUTPUTS, namespace, existing && name),
      query: { fieldManager: FIELD_MANAGER },
      body: output,
    });
  await services.outputs.write(keyOf(output), () => services.causes.write(identity, cause, request));
  state.throttle.wrote(rewrite);
  pass.wrote = true;
  return undefined;
}
