import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GROUP } from '@stackwire/api';
import { parseSamples } from '../../tools/cluster/metrics.ts';
import type { Live } from '../../tools/cluster/objects.ts';
import { inRepository } from '../../tools/cluster/repository.ts';
import { temporaryFolder } from '../../tools/cluster/temporary-folder.ts';
import { isObserved } from '../../tools/cluster/tenant.ts';
import type { Scene } from '../support/scene.ts';
import { documentsIn, fileOf, refOf } from './records.ts';

const FAULTY = `{apiVersion: ${GROUP}/v1alpha1, kind: Stack, metadata: {name: a}, spec: {resources: [{name: a, value: "\${b}"}]}}`;
const LINUX_ONLY = /^process_(open_fds|max_fds|virtual_memory_bytes|heap_bytes)$/;

const readJson = (path: string): Live => JSON.parse(readFileSync(inRepository(path), 'utf8'));

/** What programs can rely on, one fact a line. The scene holds the release's Stacks, and has a controller. */
export async function interfaceOf(scene: Scene, release: string): Promise<string[]> {
  for (const manifest of documentsIn(release, 'troubled.yaml')) {
    await scene.objects.put(manifest);
    if (manifest.kind !== 'Stack') continue;
    await scene.objects.in(manifest.metadata.namespace).expect(refOf(manifest), isObserved);
  }
  await scene.settled();
  const facts = await Promise.all([flags(scene), jsonFields(scene, release), crdFields(scene), packageExports(scene)]);
  const chartValues = schemaFields(readJson('charts/stackwire/values.schema.json'), 'chart ');
  return [...new Set([...facts.flat(), ...chartValues, ...(await metrics(scene))])].toSorted();
}

async function flags(scene: Scene): Promise<string[]> {
  const help = async (...command: string[]): Promise<string> => (await scene.cli([...command, '--help'])).stdout;
  const commands = [...(await help()).matchAll(/^ {2}(?!stackwire|help)([a-z]+) /gm)].map(([, name = '']) => name);
  const facts: string[] = [];
  for (const command of ['', ...commands]) {
    const name = `command stackwire ${command}`.trim();
    facts.push(name);
    for (const entry of (await (command ? help(command) : help())).split(/\n(?! {3})/)) {
      const [, short, long, argument] = /^ {2}(?:(-\w), )?(--[\w-]+)( <)?/.exec(entry) ?? [];
      const choices = /choices:((?:\s+"[^"]+",?)+)/.exec(entry)?.[1]?.match(/[\w-]+/g) ?? [];
      const spellings = [short, long].filter(Boolean).map((flag) => `${name} ${flag}${argument ? ' VALUE' : ''}`);
      facts.push(...spellings, ...choices.map((choice) => `${name} ${long}=${choice}`));
    }
  }
  return facts;
}

async function jsonFields(scene: Scene, release: string): Promise<string[]> {
  const [existing = '', stacks = '', edits = ''] = ['existing', 'stacks', 'edits'].map(
    (name) => `--filename=${fileOf(release, `${name}.yaml`)}`,
  );
  const planner = join(temporaryFolder(), 'kubeconfig');
  writeFileSync(planner, scene.cluster.kubeconfigText(await scene.cluster.tokenOf('data', 'planner')));
  // Below `depth` are Kubernetes' own fields.
  const runs: { args: string[]; input?: string; depth?: number }[] = [
    { args: ['check', '-f', '-'], input: FAULTY },
    { args: ['render', existing, stacks], depth: 3 },
    { args: ['rbac', stacks], depth: 3 },
    { args: ['install', '--dry-run'], depth: 3 },
    { args: ['plan', edits] },
    { args: ['plan', edits, `--kubeconfig=${planner}`] },
    { args: ['status', '-A'] },
    { args: ['status', 'waiting', '-n', 'data'] },
    { args: ['status', 'forbidden', '-n', 'data'] },
    { args: ['graph', '-A'] },
    { args: ['outputs', 'db', '-n', 'data', '--show-secrets'] },
    { args: ['eval', '--batch'], input: '["1", "1 / 0"]' },
  ];
  const facts: string[] = [];
  for (const { args, input, depth = Infinity } of runs) {
    const { stdout, stderr } = await scene.cli([...args, '-o', 'json'], { input });
    assert(stdout, `stackwire ${args.join(' ')} printed nothing: ${stderr}`);
    facts.push(...valueFields(JSON.parse(stdout), `json ${args[0]} $`, depth));
  }
  return facts;
}

function valueFields(value: unknown, path: string, depth: number): string[] {
  const type = Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
  const children = depth > 0 && typeof value === 'object' ? Object.entries(value ?? {}) : [];
  const below = children.flatMap(([key, child]) =>
    valueFields(child, type === 'array' ? `${path}[]` : `${path}.${key}`, depth - 1),
  );
  return [`${path}: ${type}`, ...below];
}

function schemaFields(schema: Live, path: string): string[] {
  const { type = 'any', properties = {}, items, additionalProperties, enum: choices = [] } = schema;
  return [
    ...[type].flat().map((name) => `${path}: ${name}`),
    ...choices.map((choice: string) => `${path} = ${choice}`),
    ...Object.entries(properties).flatMap(([key, child]) => schemaFields(child, `${path}.${key}`)),
    ...(items ? schemaFields(items, `${path}[]`) : []),
    ...(typeof additionalProperties === 'object' ? schemaFields(additionalProperties, `${path}.*`) : []),
  ];
}

async function crdFields(scene: Scene): Promise<string[]> {
  const crds = (await scene.objects.list('CustomResourceDefinition')).filter(({ spec }) => spec.group === GROUP);
  return crds.flatMap(({ spec: { names, scope, versions } }) => [
    `crd ${names.kind} is ${scope}`,
    ...[names.plural, ...(names.shortNames ?? []), ...(names.categories ?? [])].map(
      (name) => `crd ${names.kind} answers to ${name}`,
    ),
    ...versions
      .filter(({ served }: Live) => served)
      .flatMap(({ name, schema }: Live) => schemaFields(schema.openAPIV3Schema, `crd ${names.kind} ${name} `)),
  ]);
}

async function packageExports(scene: Scene): Promise<string[]> {
  const { exports, bin } = readJson('package.json');
  const values = await import(pathToFileURL(join(dirname(scene.program), '..', exports['.'].default)).href);
  const source = readFileSync(inRepository('packages/api/src/published.ts'), 'utf8');
  const types = [...source.matchAll(/export type \{([^}]*)\}/g)].flatMap(([, names]) => names?.match(/\w+/g) ?? []);
  return [
    ...Object.keys(bin).map((name) => `package program ${name}`),
    ...Object.keys(exports).map((name) => `package path ${name}`),
    ...readdirSync(inRepository('schemas')).map((name) => `package schema ${name}`),
    ...types.map((name) => `package type ${name}`),
    ...Object.entries<Live>(values).flatMap(([name, value]) =>
      [value].flat().map((item) => `package value ${name} has ${item}`),
    ),
  ];
}

async function metrics(scene: Scene): Promise<string[]> {
  // One series exists only while a Stack is being deleted. This Stack stays, since its Output is in use.
  const data = scene.objects.in('data');
  await data.delete('Stack/db');
  await data.expect('Stack/db', (stack) => JSON.stringify(stack.status.conditions).includes('OutputInUse'));
  const text = await scene.controller.metrics();
  const families = [...text.matchAll(/^# TYPE (\w+) (\w+)$/gm)].filter(([, name = '']) => !LINUX_ONLY.test(name));
  const own = parseSamples(text).filter(({ name }) => name.startsWith('stackwire_'));
  return [
    ...families.map(([, name, type]) => `metric ${name}: ${type}`),
    ...own.flatMap(({ name, labels }) => Object.keys(labels).map((label) => `metric ${name} has the label ${label}`)),
  ];
}
