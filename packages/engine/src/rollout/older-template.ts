import type { Stack, StackTemplate, TemplateRevision } from '@stackwire/api';
import { Problem } from '../evaluate/outcome.ts';
import { setUp, type Setup } from '../evaluate/setup.ts';
import type { WiredOutput } from '../evaluate/wiring.ts';
import { exportOfLastValues } from '../graph/consent.ts';
import { heldBack } from './placement.ts';
import { newestOfTemplate, templatePlacement, templateRevisionFor, templateRevisionName } from './templates.ts';

/** The name of the TemplateRevision that the Stack is to run. Undefined if it runs the template as it is. */
export function olderRevisionFor(template: StackTemplate, stack: Stack): string | undefined {
  const revision = templateRevisionFor(template, stack);
  return revision === newestOfTemplate(template) ? undefined : templateRevisionName(template.metadata.name, revision);
}

/** Like `setUp`, for a Stack on an older revision. Consent is never paced, so its exports are those of the newest. */
export function setUpOlder(stack: Stack, template: StackTemplate, older: TemplateRevision | undefined): Setup {
  const newest = setUp(stack, template);
  if (older === undefined) return withoutRevision(stack, template, newest);
  const { generation } = template.status?.revisions?.find(({ name }) => name === older.spec.revision) ?? {};
  const setup = setUp(stack, { ...template, metadata: { ...template.metadata, generation }, spec: older.spec.content });
  return {
    ...setup,
    template: setup.template && { ...setup.template, heldBack: heldBack(templatePlacement(template, stack)) },
    outputs: setup.outputs.map((output) => withConsentOf(newest, output)),
  };
}

/** As in any edit, dropping an output takes nothing from its importers. Nor does it give back what was taken before. */
function withConsentOf(newest: Setup, output: WiredOutput): WiredOutput {
  const now = newest.outputs.find(({ name, excluded }) => name === output.name && !excluded);
  if (now === undefined) return { ...output, onlyNarrows: true };
  const exportTo = exportOfLastValues(now.exportTo, output.exportTo, { setup: newest, ofAnotherAccount: false });
  return { ...output, exportTo };
}

/** Nothing runs, and as with refused params, the outputs can narrow an export and claim nothing. */
function withoutRevision(stack: Stack, template: StackTemplate, { outputs }: Setup): Setup {
  const problem = new Problem(
    'WaitingForTemplate',
    `TemplateRevision ${olderRevisionFor(template, stack)} does not exist: run stackwire rollout promote template/${template.metadata.name}, which gives every Stack the newest revision`,
  );
  const declared = outputs.filter(({ excluded }) => !excluded);
  return { ...setUp(stack, undefined), outputs: declared, paramsRefused: true, problem, problems: [problem] };
}
