import { NAMESPACE } from './labels.ts';
import * as grafana from '@grafana/grafana-foundation-sdk/dashboard';
import { DATASOURCE, graph, stat, table } from './panels.ts';

/** Just after a fail-over Prometheus may hold an object's series from both replicas, so each is taken once. */
function perObject(metric: string, labels: string): string {
  return `max by (${NAMESPACE}, ${labels}) (stackwire_${metric}{namespace=~"$namespace"})`;
}

const STACKS = perObject('stack_ready', 'stack, reason');
const STALLED = perObject('stack_stalled', 'stack');
const OUTPUTS = perObject('output_ready', 'output');

/** Zero when nothing matches, but no data when no controller is active to say so. */
function count(series: string): string {
  return `count(${series}) or 0 * max(stackwire_active == 1)`;
}

function quantiles(histogram: string): Record<string, string> {
  const buckets = `sum by (le) (rate(stackwire_${histogram}_bucket[$__rate_interval]))`;
  return { median: `histogram_quantile(0.5, ${buckets})`, '99th percentile': `histogram_quantile(0.99, ${buckets})` };
}

const SUMMARY = [
  stat({ title: 'Ready', description: 'Stacks that are Ready.', width: 6 }, count(`${STACKS} == 1`), {
    zero: 'text',
    more: 'green',
  }),
  stat(
    { title: 'Waiting', description: 'Stacks that time may fix.', width: 6 },
    count(`${STACKS} == 0 unless on (${NAMESPACE}, stack) ${STALLED}`),
    { zero: 'green', more: 'orange' },
  ),
  stat({ title: 'Stalled', description: 'Stacks that need a person.', width: 6 }, count(STALLED), {
    zero: 'green',
    more: 'red',
  }),
  stat(
    { title: 'Active controllers', description: 'Replicas that hold the Lease. There should be one.', width: 6 },
    'sum(stackwire_active) or vector(0)',
    { zero: 'red', more: 'green' },
  ),
];

const RESOLUTION = [
  graph({ title: 'Stacks by reason', description: 'The reason of the Ready condition.', width: 12 }, 'short', {
    '{{reason}}': `count by (reason) (${STACKS})`,
  }).decimals(0),
  table(
    { title: 'Stacks not ready', description: 'For the root cause, run `stackwire status` on one.', width: 12 },
    `${STACKS} == 0`,
    ['namespace', 'stack', 'reason'],
  ),
  table(
    { title: 'Unresolved imports', description: 'Imports with no Output to take, optional ones included.', width: 8 },
    `${perObject('import_resolved', 'stack, import')} == 0`,
    ['namespace', 'stack', 'import'],
  ),
  table(
    { title: 'Outputs not ready', description: 'Their importers go on with the last good values.', width: 8 },
    `${OUTPUTS} == 0`,
    ['namespace', 'output'],
  ),
  table(
    { title: 'Most imported Outputs', description: 'The ten Outputs whose change reaches most Stacks.', width: 8 },
    `topk(10, ${perObject('output_importers', 'output')} > 0)`,
    ['namespace', 'output'],
    'importers',
  ),
];

function rolloutsIn(phases: string): string {
  return `max by (${NAMESPACE}, kind, name, phase) (stackwire_rollout_phase{namespace=~"$namespace", phase=~"${phases}"})`;
}

const ROLLOUTS = [
  stat(
    { title: 'Rolling out', description: 'Rollouts that go on by themselves.', width: 8 },
    count(rolloutsIn('Progressing')),
    {
      zero: 'text',
      more: 'blue',
    },
  ),
  stat(
    { title: 'Awaiting approval', description: 'Rollouts that wait for `stackwire rollout approve`.', width: 8 },
    count(rolloutsIn('AwaitingApproval')),
    { zero: 'green', more: 'orange' },
  ),
  stat(
    { title: 'Halted or rolled back', description: 'Rollouts that failures or an undo have stopped.', width: 8 },
    count(rolloutsIn('Halted|RolledBack')),
    { zero: 'green', more: 'red' },
  ),
  graph(
    { title: 'Rollouts by phase', description: 'Outputs and templates with a rollout or an undo.', width: 12 },
    'short',
    {
      '{{phase}}': `count by (phase) (${rolloutsIn('.+')})`,
    },
  ).decimals(0),
  table(
    { title: 'Rollouts not complete', description: 'For its steps, run `stackwire rollout status` on one.', width: 12 },
    `${rolloutsIn('.+')} unless ${rolloutsIn('Complete')}`,
    ['namespace', 'kind', 'name', 'phase'],
  ),
];

const CONTROLLER = [
  graph(
    { title: 'Propagation latency', description: 'From seeing an input change to the last write it caused.', width: 8 },
    's',
    quantiles('propagation_seconds'),
  ),
  graph({ title: 'Queue depth', description: 'Stacks due for a pass, and passes under way.', width: 8 }, 'short', {
    queued: 'sum(stackwire_queue_depth)',
    running: 'sum(stackwire_passes_running)',
  }),
  graph(
    { title: 'API errors', description: 'Code 0 is no reply. 404 and 409 are routine, and left out.', width: 8 },
    'reqps',
    {
      '{{verb}} {{code}}':
        'sum by (verb, code) (rate(stackwire_api_requests_total{code!~"2..|404|409"}[$__rate_interval]))',
    },
  ).noValue('None'),
  graph(
    { title: 'Pass duration', description: 'One pass over one Stack.', width: 6 },
    's',
    quantiles('reconcile_seconds'),
  ),
  graph({ title: 'API requests', description: 'At rest, only the Lease and renewed watches.', width: 6 }, 'reqps', {
    '{{verb}}': 'sum by (verb) (rate(stackwire_api_requests_total[$__rate_interval]))',
  }),
  graph({ title: 'Watches', description: 'About one for each kind in use.', width: 6 }, 'short', {
    watches: 'sum(stackwire_watches)',
  }),
  graph({ title: 'Memory', description: 'Resident memory of each replica.', width: 6 }, 'bytes', {
    '{{instance}}': 'process_resident_memory_bytes and on (job, instance) stackwire_active',
  }),
];

/** In the classic JSON model, which every Grafana in use can provision from a file. */
export function dashboard(): grafana.Dashboard {
  const namespaces = new grafana.QueryVariableBuilder('namespace')
    .label('Namespace')
    .datasource(DATASOURCE)
    .query('label_values({__name__=~"stackwire_(stack|output)_ready"}, namespace)')
    .refresh(grafana.VariableRefresh.OnTimeRangeChanged)
    .sort(grafana.VariableSort.AlphabeticalAsc)
    .multi(true)
    .includeAll(true)
    .allValue('.*')
    .current({ text: 'All', value: '$__all' });
  const builder = new grafana.DashboardBuilder('Stackwire')
    .uid('stackwire')
    .description('Which Stacks are unresolved, and why.')
    .tags(['stackwire', 'kubernetes'])
    .refresh('30s')
    .time({ from: 'now-3h', to: 'now' })
    .tooltip(grafana.DashboardCursorSync.Crosshair)
    .withVariable(new grafana.DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'))
    .withVariable(namespaces);
  const rows = {
    Resolution: [...SUMMARY, ...RESOLUTION],
    Rollouts: ROLLOUTS,
    'Controller (all namespaces)': CONTROLLER,
  };
  let id = 0;
  for (const [title, panels] of Object.entries(rows)) {
    builder.withRow(new grafana.RowBuilder(title).id(++id));
    for (const panel of panels) builder.withPanel(panel.id(++id));
  }
  return builder.build();
}
