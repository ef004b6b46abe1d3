import type { Stack, StackTemplate, TemplateRevision } from '@stackwire/api';
import { setUp, type Setup } from '../evaluate/setup.ts';
import { exportOfLastValues } from '../graph/consent.ts';
import { newestOfTemplate, templateRevisionFor, templateRevisionName } from './templates.ts';

/** The name of the TemplateRevision that the Stack is to run. Undefined if it runs the template as it is. */
export function olderRevisionFor(template: StackTemplate, stack: Stack): string | undefined {
  const revision = templateRevisionFor(template, stack);
  return revision === newestOfTemplate(template) ? undefined : templateRevisionName(template.metadata.name, revision);
}

/** Like `setUp`, for a Stack on an older revision. Consent is never paced, so its exports are those of the newest. */
export function setUpOlder(stack: Stack, template: StackTemplate, older: TemplateRevision | undefined): Setup {
  const { generation } = template.status?.revisions?.find(({ name }) => name === older?.spec.revision) ?? {};
  const setup = setUp(
    stack,
    older && { ...template, metadata: { ...template.metadata, generation }, spec: older.spec.content },
  );
  const newest = setUp(stack, template);
  const outputs = setup.outputs.map((output) => {
    const now = newest.outputs.find(({ name, excluded }) => name === output.name && !excluded);
    return now
      ? {
          ...output,
          exportTo: exportOfLastValues(now.exportTo, output.exportTo, { setup: newest, ofAnotherAccount: false }),
        }
      : output;
  });
  return { ...setup, outputs };
}
