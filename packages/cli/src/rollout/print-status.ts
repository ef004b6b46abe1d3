import { formatSelector, nameSome } from '@stackwire/engine/manifest';
import type { Frame } from '../apply/progress.ts';
import { ageOf, inColourOf, signOf } from '../status/signs.ts';
import { counted, paint, printWrapped, type Span } from '../terminal.ts';
import type { PartView } from '../topology/view.ts';
import { describeSubject, type Subject } from './subject.ts';
import type { RolloutView, StepView } from './view.ts';

const LIKE: Record<RolloutView['phase'] | StepView['state'], PartView['state']> = {
  Complete: 'Ready',
  Done: 'Ready',
  Progressing: 'Waiting',
  AwaitingApproval: 'Waiting',
  Soaking: 'Waiting',
  Halted: 'Failed',
  RolledBack: 'Failed',
  Pending: 'Excluded',
};

export function printPhase(subject: Subject, { phase, message }: RolloutView): void {
  const heading = paint('bold', describeSubject(subject));
  printWrapped([signOf(LIKE[phase]), ' ', heading, '  ', inColourOf(LIKE[phase], phase), `: ${message}`]);
}

export function printRollout(subject: Subject, view: RolloutView): void {
  printPhase(subject, view);
  for (const step of view.steps) {
    printWrapped(['  ', ...stepLine(step, view)], '    ');
    if (step.soakingSince) printWrapped([paint('dim', `    Ready for ${ageOf(step.soakingSince)}`)]);
  }
  for (const { stack, reason } of view.failures) {
    printWrapped(['  ', signOf('Failed'), ` Stack ${stack}  `, inColourOf('Failed', reason)], '    ');
  }
  if (view.unseen > 0) {
    const tally = `${view.updated ?? 0} of ${counted(view.total ?? 0, 'consumer')} updated`;
    printWrapped([
      paint('dim', `  ${tally}. The steps leave out ${view.unseen}, whose Stack or namespace you may not read.`),
    ]);
  }
}

export function frameOfRollout(view: RolloutView): Frame {
  const lines = view.steps.map((step) => ({
    subject: `step ${step.step}`,
    spans: stepLine(step, view),
    open: step.state !== 'Done',
  }));
  const remark = LIKE[view.phase] === 'Waiting' ? [signOf('Waiting'), ` ${view.message}`] : undefined;
  return { lines: view.observed ? lines : [], remark, standing: view.message };
}

function stepLine(step: StepView, { target, steps }: RolloutView): Span[] {
  const { state, namespaceSelector, soak, approval, maxConcurrent, consumers } = step;
  const settings = [
    (namespaceSelector && formatSelector(namespaceSelector)) || (steps[0] === step ? 'all' : 'the rest'),
    approval && 'approval',
    maxConcurrent && `${maxConcurrent} at a time`,
    soak && `soak ${soak}`,
  ];
  const updated = consumers.filter(({ revision }) => revision === target);
  const unready = updated.filter(({ ready }) => !ready).map(({ stack }) => stack);
  return [
    signOf(LIKE[state]),
    ` step ${step.step} `,
    paint('dim', `(${settings.filter(Boolean).join(', ')})  `),
    inColourOf(LIKE[state], state),
    consumers.length > 0 ? `: ${updated.length} of ${consumers.length} updated` : '',
    unready.length > 0 ? `; not Ready with it: ${nameSome(unready)}` : '',
  ];
}
