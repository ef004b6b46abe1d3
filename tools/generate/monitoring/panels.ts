import * as common from '@grafana/grafana-foundation-sdk/common';
import { ThresholdsConfigBuilder, ThresholdsMode } from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder, PromQueryFormat } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as TableBuilder } from '@grafana/grafana-foundation-sdk/table';
import { PanelBuilder as GraphBuilder } from '@grafana/grafana-foundation-sdk/timeseries';

/** With braces, Flux's substitution would take Grafana's variable for one of its own. */
export const DATASOURCE = { type: 'prometheus', uid: '$datasource' };

interface Heading {
  title: string;
  description: string;
  /** In 24ths of the page. */
  width: number;
}

/** One number, whose colour depends on whether it is zero. */
export function stat(heading: Heading, expr: string, colours: { zero: string; more: string }): StatBuilder {
  const steps = [
    { value: null, color: colours.zero },
    { value: 1, color: colours.more },
  ];
  return headed(new StatBuilder(), heading, 4)
    .withTarget(query(expr).instant())
    .thresholds(new ThresholdsConfigBuilder().mode(ThresholdsMode.Absolute).steps(steps))
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    .graphMode(common.BigValueGraphMode.None)
    .decimals(0);
}

/** A row for each series, with a column for each of `labels`. With a `value`, that is a column too, largest first. */
export function table(heading: Heading, expr: string, labels: string[], value?: string): TableBuilder {
  const options = {
    excludeByName: { Time: true, Value: value === undefined },
    indexByName: Object.fromEntries([...labels, 'Value'].map((name, index) => [name, index])),
    renameByName: value === undefined ? {} : { Value: value },
  };
  const order = new common.TableSortByFieldStateBuilder().displayName(value ?? 'namespace').desc(value !== undefined);
  return headed(new TableBuilder(), heading, 8)
    .withTarget(query(expr).instant().format(PromQueryFormat.Table))
    .withTransformation({ id: 'organize', options })
    .sortBy([order])
    .filterable(true)
    .noValue('None');
}

/** Lines over time. The keys of `queries` are their legends. */
export function graph(heading: Heading, unit: string, queries: Record<string, string>): GraphBuilder {
  const targets = Object.entries(queries).map(([legend, expr], index) =>
    query(expr, index).range().legendFormat(legend),
  );
  const legend = new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom);
  return headed(new GraphBuilder(), heading, 8)
    .targets(targets)
    .unit(unit)
    .min(0)
    .fillOpacity(10)
    .legend(legend)
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi));
}

function headed<T extends StatBuilder | TableBuilder | GraphBuilder>(panel: T, heading: Heading, height: number): T {
  panel.title(heading.title).description(heading.description).span(heading.width).height(height).datasource(DATASOURCE);
  return panel;
}

function query(expr: string, index = 0): DataqueryBuilder {
  return new DataqueryBuilder()
    .datasource(DATASOURCE)
    .refId(String.fromCodePoint(65 + index))
    .expr(expr);
}
