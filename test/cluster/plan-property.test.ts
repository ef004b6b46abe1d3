import { isDeepStrictEqual } from 'node:util';
import { conditionOf, expect, test } from '../support/harness.ts';
import { fileOf, stackManifest } from '../support/manifests.ts';
import { isTerminating, markOf } from '../support/members.ts';
import { RandomStacks, SECRET_TEXT } from '../support/random-stacks.ts';

/** To try others: `STACKWIRE_PLAN_SEEDS='7 8 9' ./dev test plan-property`. */
const SEEDS = (process.env.STACKWIRE_PLAN_SEEDS ?? '1 2').split(' ');
const EDITS = 10;
const MASK = '(sensitive)';

const prefixed = (prefix, map = {}) => Object.entries(map).map(([key, value]) => [`${prefix}.${key}`, value]);

/** Each object's UID and fields, under the names that a plan gives them. */
async function stateOf(team) {
  const [maps, secrets, outputs] = await Promise.all(['ConfigMap', 'Secret', 'Output'].map((kind) => team.list(kind)));
  const entry = (object, fields) => [
    `${object.kind}/${object.metadata.name}`,
    { uid: object.metadata.uid, fields: Object.fromEntries(fields) },
  ];
  const members = [...maps, ...secrets.filter(({ type }) => type === 'Opaque')].map((object) =>
    entry(object, [...prefixed('data', object.data), ['metadata.annotations["stackwire.dev/stack"]', markOf(object)]]),
  );
  const published = outputs.map((output) =>
    entry(output, [
      ...prefixed('values', output.spec.values),
      ...prefixed('secretValues', secrets.find(({ metadata }) => metadata.name === output.spec.secretRef?.name)?.data),
      ['ready', conditionOf(output, 'Ready').status === 'True'],
      ['stack', markOf(output)],
    ]),
  );
  return new Map([...members, ...published]);
}

/** A Stack that is gone has no reason. */
async function reasonsOf(team) {
  const stacks = await team.list('Stack');
  return Object.fromEntries(stacks.map((stack) => [stack.metadata.name, conditionOf(stack, 'Ready').reason]));
}

function expectVerdicts(plan, code, before, after) {
  const foretold = { ...before };
  for (const { stack, reason = 'Resolved', deleted } of plan.stacks) {
    if (deleted) delete foretold[stack.split('/')[1]];
    else foretold[stack.split('/')[1]] = reason;
  }
  // A Stack that is not Ready, and stays so without a change, is not in the plan.
  const named = new Set(plan.stacks.map(({ stack }) => stack.split('/')[1]));
  const verdicts = (reasons) =>
    Object.fromEntries(
      Object.entries(reasons).map(([name, reason]) => [name, named.has(name) ? reason : reason === 'Resolved']),
    );
  expect(verdicts(foretold)).toEqual(verdicts(after));
  const broke = Object.keys(after).some((name) => before[name] === 'Resolved' && after[name] !== 'Resolved');
  expect({ code, complete: plan.complete }).toEqual({ code: Number(broke || plan.breaks), complete: true });
}

function expectChanges(ref, changes, before, after) {
  const actions = changes.map(({ action }) => action);
  const goes = actions.includes('delete') || actions.includes('replace');
  const comes = actions.includes('create') || actions.includes('replace');
  const same = before?.uid === after?.uid;
  expect({ ref, goes, comes }).toEqual({ ref, goes: !!before && !same, comes: !!after && !same });
  if (!after) return;

  const planned = changes.flatMap(({ fields }) => fields);
  const differs = (field) => !isDeepStrictEqual(before?.fields[field], after.fields[field]);
  const implied = (field) => !same && /^(metadata|stack|ready)/.test(field);
  for (const field of Object.keys({ ...(same && before.fields), ...after.fields })) {
    if (!differs(field) || implied(field)) continue;
    const value = after.fields[field];
    const shown = value !== undefined && /^(Secret\/\S+ data|\S+ secretValues)/.test(`${ref} ${field}`) ? MASK : value;
    const foretold = planned.filter((change) => change.field === field).map((change) => change.after);
    expect(foretold, `${ref} ${field}`).toContainEqual(shown);
  }
  // With several writers, one may undo what another does.
  if (!same || changes.length > 1) return;
  const idle = planned.filter(({ field, after: is }) => !differs(field) && !isDeepStrictEqual(is, {}));
  expect(idle, `${ref} does not change so`).toEqual([]);
}

test.for(SEEDS)('plan foretells random edits, with seed %s', { timeout: 600_000 }, async (seed, { scene }) => {
  const team = await scene.tenant();
  await team.configMap('theirs', { own: '0' });
  const stacks = new RandomStacks(seed);
  const history = [];
  let [state, reasons] = [await stateOf(team), {}];
  for (let step = 0; step < EDITS; step++) {
    const leaving = (await team.list('Stack')).filter(isTerminating).map(({ metadata }) => metadata.name);
    const { name, spec } = stacks.edit(leaving);
    const args = ['plan', '-n', team.name, '-o', 'json', ...(spec ? ['-f', '-'] : ['--delete', name])];
    const { code, stdout, stderr } = await scene.cli(args, { input: spec && fileOf(stackManifest(name, spec)) });
    history.push(`${name}: ${JSON.stringify(spec ?? 'deleted')}`);
    try {
      expect(stderr).toBe('');
      expect(stdout).not.toContain(SECRET_TEXT);
      expect(await stateOf(team), 'the plan wrote').toEqual(state);
      await (spec ? team.stack(name, spec) : team.delete(`Stack/${name}`));
      await scene.settled();

      const [plan, before, reasonsBefore] = [JSON.parse(stdout), state, reasons];
      // Another test's Stack may list ConfigMaps in every namespace.
      plan.stacks = plan.stacks.filter(({ stack }) => stack.startsWith(`${team.name}/`));
      [state, reasons] = await Promise.all([stateOf(team), reasonsOf(team)]);
      expectVerdicts(plan, code, reasonsBefore, reasons);
      const changes = plan.stacks.flatMap((stack) => stack.changes);
      const byRef = Map.groupBy(changes, (change) => `${change.kind}/${change.name}`);
      for (const ref of new Set([...before.keys(), ...state.keys(), ...byRef.keys()])) {
        expectChanges(ref, byRef.get(ref) ?? [], before.get(ref), state.get(ref));
      }
    } catch (error) {
      const plan = stdout.replaceAll(/\s+/g, ' ');
      error.message = `seed ${seed}: ${error.message}\nEdits:\n${history.join('\n')}\nLast plan: ${plan}`;
      throw error;
    }
  }
});
