import type { ObjectMeta, Output, Stack, StackTemplate, TemplateRevision } from '@stackwire/api';
import { NAMESPACES, OUTPUTS, STACKS, TEMPLATE_REVISIONS, TEMPLATES } from '@stackwire/api/kubernetes';
import { olderRevisionFor } from '@stackwire/engine/rollout';
import type { Client } from '@stackwire/kube';
import { describeAll } from './describe.ts';
import { MOST_NAMESPACES_ONE_BY_ONE, ObjectCache } from './object-cache.ts';
import { Topology } from './topology.ts';
import { splitKey, type StackView } from './view.ts';

/** One Stack, the Stacks of one namespace, or with neither, all of them. */
export interface Subject {
  namespace?: string | undefined;
  name?: string | undefined;
}

export interface Gathered {
  /** The Stacks that were asked for. */
  subjects: StackView[];
  /** Those, and at least all that is upstream of them or nested in them, as far as the user may read. */
  views: Map<string, StackView>;
  topology: Topology;
}

/** Reads the subject, and fails if that is refused. From there it follows every trail until a refusal ends it. */
export async function gather(client: Client, { namespace, name }: Subject): Promise<Gathered> {
  const reader = new Reader(client);
  await reader.begin(namespace, name);
  const isSubject = (view: StackView): boolean =>
    (namespace ?? view.namespace) === view.namespace && (name ?? view.name) === view.name;
  for (let topology: Topology | undefined; ;) {
    topology = await reader.topology(topology);
    const views = describeAll(topology);
    const subjects = [...views.values()].filter(isSubject);
    if (!(await reader.follow(trailFrom(subjects, views)))) return { subjects, views, topology };
  }
}

interface Trail {
  stacks: Set<string>;
  outputs: Set<string>;
}

function trailFrom(subjects: StackView[], views: Map<string, StackView>): Trail {
  const trail = { stacks: new Set(subjects.map(({ key }) => key)), outputs: new Set<string>() };
  for (const key of trail.stacks) {
    const { imports = [], resources = [] } = views.get(key) ?? {};
    for (const { output, producer, origin } of imports) {
      if (output !== undefined && origin !== 'remote') trail.outputs.add(output);
      if (producer !== undefined) trail.stacks.add(producer);
    }
    for (const nested of resources.flatMap((member) => member.nested)) trail.stacks.add(nested);
  }
  return trail;
}

class Reader {
  readonly #stacks: ObjectCache<Stack>;
  readonly #outputs: ObjectCache<Output>;
  readonly #templates: ObjectCache<StackTemplate>;
  readonly #revisions: ObjectCache<TemplateRevision>;
  readonly #namespaces: ObjectCache<{ metadata: ObjectMeta }>;

  constructor(client: Client) {
    this.#stacks = new ObjectCache(client, STACKS);
    this.#outputs = new ObjectCache(client, OUTPUTS);
    this.#templates = new ObjectCache(client, TEMPLATES);
    this.#revisions = new ObjectCache(client, TEMPLATE_REVISIONS);
    this.#namespaces = new ObjectCache(client, NAMESPACES);
  }

  async begin(namespace: string | undefined, name: string | undefined): Promise<void> {
    if (name === undefined) await this.#stacks.list(namespace);
    else if (!(await this.#stacks.tryList(namespace))) await this.#stacks.get(namespace, name);
    await this.#outputs.tryList(namespace);
  }

  /** False once nothing more is to be read. */
  async follow({ stacks, outputs }: Trail): Promise<boolean> {
    const namespaces = new Set([...stacks, ...outputs].map((key) => splitKey(key)[0]));
    const unlisted = [this.#stacks, this.#outputs].flatMap((cache) =>
      [...namespaces].filter((namespace) => !cache.covers(namespace)).map((namespace) => ({ cache, namespace })),
    );
    const wide = namespaces.size > MOST_NAMESPACES_ONE_BY_ONE;
    const listed = await Promise.all(
      unlisted.map(
        async ({ cache, namespace }) => (wide && (await cache.tryList(undefined))) || cache.tryList(namespace),
      ),
    );
    const sought = await Promise.all([
      ...[...stacks].map((key) => this.#stacks.seek(...splitKey(key))),
      ...[...outputs].map((key) => this.#outputs.seek(...splitKey(key))),
    ]);
    return listed.includes(true) || sought.includes(true);
  }

  async topology(earlier: Topology | undefined): Promise<Topology> {
    const stacks = [...this.#stacks.objects.values()];
    const templates = stacks.flatMap(({ spec }) => spec.templateRef?.name ?? []);
    // Labels only ever explain why an import is refused.
    const importers = stacks.filter(({ status }) => status?.imports?.some(({ state }) => state !== 'Ready'));
    await Promise.all([
      ...templates.map((name) => this.#templates.seek(undefined, name)),
      ...importers.map(({ metadata }) => this.#namespaces.seek(undefined, metadata.namespace)),
    ]);
    const older = stacks.flatMap((stack) => {
      const template = this.#templates.objects.get(stack.spec.templateRef?.name ?? '');
      return (template && olderRevisionFor(template, stack)) ?? [];
    });
    await Promise.all(older.map((name) => this.#revisions.seek(undefined, name)));
    return new Topology(
      {
        stacks,
        outputs: this.#outputs.objects.values(),
        template: (name) => this.#templates.objects.get(name),
        templateRevision: (name) => this.#revisions.objects.get(name),
        namespaceLabels: (name) => this.#namespaces.objects.get(name)?.metadata.labels,
        covers: (namespace) => this.#stacks.covers(namespace) && this.#outputs.covers(namespace),
      },
      earlier,
    );
  }
}
