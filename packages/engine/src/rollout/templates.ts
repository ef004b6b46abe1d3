import {
  API_VERSION,
  ROLLOUT_COMMAND,
  type Progress,
  type Stack,
  type StackTemplate,
  type TemplateContent,
  type TemplateRevision,
} from '@stackwire/api';
import type { StoredJsonObject } from '@stackwire/expr/json';
import { shorten } from '../manifest/digest.ts';
import { timestamp } from '../status/conditions.ts';
import { consumerId, revisionOf, revisionsInUse } from './assignments.ts';
import { revisionName, withNewest } from './policy.ts';
import { follow, retarget, type Revised } from './target.ts';

export function contentOf({ spec }: StackTemplate): TemplateContent {
  const { immutable: _, rollout: __, revisionHistoryLimit: ___, api, ...content } = spec;
  return api?.status ? { ...content, api: { status: api.status } } : content;
}

const names = new WeakMap<StackTemplate['spec'], string>();

export function newestOfTemplate(template: StackTemplate): string {
  const name = names.get(template.spec) ?? revisionName(contentOf(template));
  names.set(template.spec, name);
  return name;
}

export function templateRevisionName(template: string, revision: string): string {
  return `${shorten(template, 240)}-${revision}`;
}

const progressions = new WeakMap<StackTemplate, Progress | undefined>();

function revised(template: StackTemplate): Revised {
  const { spec, status } = template;
  return {
    policy: spec.rollout,
    progress: status?.rollout,
    newest: newestOfTemplate(template),
    recorded: status?.revisions?.[0]?.name,
  };
}

/** The name of the revision that the Stack is to run. */
export function templateRevisionFor(template: StackTemplate, stack: Stack): string {
  if (!progressions.has(template)) progressions.set(template, retarget(revised(template)));
  const progress = progressions.get(template);
  return progress ? revisionOf(progress, consumerId(stack)) : newestOfTemplate(template);
}

export function newTemplateRevision(template: StackTemplate): TemplateRevision {
  const [name, revision] = [template.metadata.name, newestOfTemplate(template)];
  return {
    apiVersion: API_VERSION,
    kind: 'TemplateRevision',
    metadata: { name: templateRevisionName(name, revision) },
    spec: { template: name, revision, content: contentOf(template) as StoredJsonObject },
  };
}

/** The template's history and rollout once they have caught up with its spec and its command. */
export function followTemplate(
  template: StackTemplate,
  isKept: (revision: string) => boolean,
  move: (progress: Progress) => Progress,
): { status: NonNullable<StackTemplate['status']>; spent: boolean } {
  const { metadata, spec, status: { revisions: history = [] } = {} } = template;
  const restorable = (revision: string): boolean => history.some(({ name }) => name === revision) && isKept(revision);
  const { progress, spent } = follow(revised(template), metadata.annotations?.[ROLLOUT_COMMAND], restorable);
  const rollout = progress && move(progress);
  const name = newestOfTemplate(template);
  const newest = {
    name,
    time: history[0]?.name === name ? history[0].time : timestamp(),
    generation: metadata.generation ?? 0,
  };
  const revisions = withNewest(history, newest, spec.revisionHistoryLimit, revisionsInUse(rollout));
  return {
    status: {
      observedGeneration: metadata.generation,
      revisions: revisions.length > 0 ? revisions : undefined,
      rollout,
    },
    spent,
  };
}
