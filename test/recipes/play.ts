import assert from 'node:assert/strict';
import type { Cluster } from '../../tools/cluster/cluster.ts';
import { eventually } from '../../tools/cluster/eventually.ts';
import { brokenInvariants } from '../../tools/cluster/invariants.ts';
import { conditionOf, type Live, type Objects } from '../../tools/cluster/objects.ts';
import { isObserved } from '../../tools/cluster/tenant.ts';
import { crdText, manifestsOf, type Reaction, type Recipe, type RecipeName, RECIPES } from './catalog.ts';

/** Runs a recipe as written, until its Stacks are Ready. Its names are fixed, so once for each cluster. */
export async function play(cluster: Cluster, name: RecipeName): Promise<void> {
  await prepare(cluster, name);
  await deploy(cluster, name);
  await operate(cluster, name);
}

/** Puts in place all that comes before the Stacks: kinds, accounts, and others' objects with their status. */
export async function prepare({ objects }: Cluster, name: RecipeName): Promise<void> {
  await Promise.all(RECIPES[name].crds.map((crd) => objects.put(crdText(crd))));
  await objects.put(manifestsOf(name, 'accounts'));
  for (const { status, ...object } of manifestsOf(name, 'existing')) {
    // A Pod is refused until its namespace has got its default ServiceAccount.
    await eventually(() => objects.put(object, 'gitops'));
    if (status) await objects.in(object.metadata.namespace).setStatus(`${object.kind}/${object.metadata.name}`, status);
  }
}

export async function deploy({ objects }: Cluster, name: RecipeName): Promise<void> {
  await objects.put([...manifestsOf(name, 'template'), ...manifestsOf(name, 'stacks')]);
}

/** Plays the absent operators until every Stack of the recipe is Ready. */
export async function operate({ objects }: Cluster, name: RecipeName): Promise<void> {
  const { reactions }: Recipe = RECIPES[name];
  const stacks = manifestsOf(name, 'stacks').filter(({ kind }) => kind === 'Stack');
  await eventually(async () => {
    for (const reaction of reactions) await react(objects, reaction);
    for (const { metadata } of stacks) assertReady(await objects.in(metadata.namespace).get(`Stack/${metadata.name}`));
  });
}

async function react(objects: Objects, { namespace, ref, status, makes }: Reaction): Promise<void> {
  const place = namespace === undefined ? objects : objects.in(namespace);
  const object = await place.find(ref);
  if (!object) return;
  if (makes) await place.put(makes);
  await place.setStatus(ref, status(object));
}

function assertReady(stack: Live): void {
  const { status, reason, message } = conditionOf(stack, 'Ready') ?? {};
  assert(isObserved(stack) && status === 'True', `Stack ${stack.metadata.name} is not Ready: ${reason} ${message}`);
  assert.deepEqual(brokenInvariants(stack), []);
}
