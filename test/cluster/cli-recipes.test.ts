import { differences } from '@stackwire/cli/plan/diff';
import { UNKNOWN_TEXT } from '@stackwire/expr/json';
import { documentsOf } from '../../tools/cluster/objects.ts';
import { inRepository } from '../../tools/cluster/repository.ts';
import { manifestsOf, RECIPE_NAMES, RECIPES } from '../recipes/catalog.ts';
import { deploy, operate, prepare } from '../recipes/play.ts';
import { expect, isolatedTest } from '../support/harness.ts';
import { fileOf } from '../support/manifests.ts';

const nameOf = ({ kind, namespace, name }) => `${kind} ${namespace ?? ''}/${name}`;
const leavesOf = (object) => differences(undefined, object);

/** Every value that was predicted is in the live object, but for those that were unknown or masked. */
function expectPredicted(fields, live, subject) {
  const actual = new Map(leavesOf(live).map(({ field, after }) => [field, after]));
  for (const { field, after } of fields) {
    const text = JSON.stringify(after) ?? '';
    if (text.includes(UNKNOWN_TEXT) || text === '"(sensitive)"') continue;
    // The API server drops what is empty.
    if (text === '{}' || text === '[]') continue;
    expect(actual.get(field), `${subject}, ${field}`).toEqual(after);
  }
}

isolatedTest('render and plan predict what the controller then does, for every recipe', async ({ scene }) => {
  const { cluster, objects } = scene;
  await scene.startController();
  const liveOf = ({ kind, apiVersion, namespace, name }) =>
    objects.in(namespace).get(`${kind}${apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : ''}/${name}`);

  const all = (file) => RECIPE_NAMES.flatMap((recipe) => manifestsOf(recipe, file));
  const recipes = Object.values(RECIPES);
  for (const recipe of RECIPE_NAMES) await prepare(cluster, recipe);

  const input = fileOf(all('template'), all('stacks'));
  const madeByOperators = fileOf(recipes.flatMap(({ reactions }) => reactions.flatMap(({ makes }) => makes ?? [])));
  const files = [
    ...RECIPE_NAMES.map((recipe) => inRepository('examples', recipe)),
    ...recipes.flatMap(({ crds }) => crds.map((crd) => inRepository('test/crds', `${crd}.yaml`))),
  ];
  const [render, plan] = await Promise.all([
    scene.cli(['render', '-f', '-', ...files.flatMap((file) => ['-f', file])], { input: madeByOperators }),
    scene.cli(['plan', '-f', '-', '-o', 'json'], { input: fileOf(input, madeByOperators) }),
  ]);
  expect(render).toMatchObject({ code: 0, stderr: '' });
  expect(plan).toMatchObject({ code: 0, stderr: '' });

  for (const recipe of RECIPE_NAMES) await deploy(cluster, recipe);
  for (const recipe of RECIPE_NAMES) await operate(cluster, recipe);
  const made = (await objects.list('Stack')).flatMap(
    ({ metadata: { namespace }, status: { inventory = [], outputs = [] } }) => [
      ...inventory,
      ...outputs.filter(({ state }) => state === 'Ready').map(({ name }) => ({ kind: 'Output', namespace, name })),
    ],
  );
  const namesOf = (list) => list.map(nameOf).sort();

  const rendered = documentsOf(render.stdout).map((object) => ({ object, ...object, ...object.metadata }));
  expect(namesOf(rendered)).toEqual(namesOf(made));
  for (const each of rendered) expectPredicted(leavesOf(each.object), await liveOf(each), `render of ${nameOf(each)}`);

  const { stacks } = JSON.parse(plan.stdout);
  const changes = stacks.flatMap((stack) => stack.changes);
  expect(stacks.filter(({ ready }) => !ready)).toEqual([]);
  expect(namesOf(changes)).toEqual(namesOf(made));
  for (const change of changes) {
    const live = await liveOf(change);
    expectPredicted(change.fields, change.member === undefined ? live.spec : live, `plan of ${nameOf(change)}`);
  }

  expect((await scene.cli(['plan', '-f', '-'], { input })).stdout).toMatch(/^Plan: no changes\.$/m);
});
