import { keyIn, type CatalogEntry } from '@stackwire/api';
import { stringifyJson } from '@stackwire/expr/json';
import { catalogOf, readableTemplates } from '../catalog/read.ts';
import { templateEntryOf, type TemplateEntry } from '../catalog/templates.ts';
import { printColumns } from '../columns.ts';
import { connect } from '../connect.ts';
import type { ClusterOptions } from '../flags/shared.ts';
import { printData, type DataFormat } from '../print-data.ts';
import { complain, paint, printLine, printWrapped, type Span } from '../terminal.ts';

interface Options extends ClusterOptions {
  output: 'text' | DataFormat;
}

export async function run(options: Options): Promise<number> {
  const { client, namespace } = await connect(options);
  const [catalog, readable] = await Promise.all([catalogOf(client, namespace), readableTemplates(client, namespace)]);
  const { outputs = [], outputCount, message } = catalog.status ?? {};
  const templates = readable.map(templateEntryOf);
  if (options.output === 'text') {
    if (outputs.length === 0) printLine([`Namespace ${namespace} may import no Output.`]);
    const sections = [...outputs.map(sectionOfOutput), ...templates.map(sectionOfTemplate)];
    for (const [at, { title, description, rows }] of sections.entries()) {
      if (at > 0) printLine();
      printWrapped([paint('bold', title), description ? `: ${inOneLine(description)}` : '']);
      printColumns(rows, '  ');
    }
  } else printData({ outputs, outputCount, message, templates }, options.output);
  if (message) complain(message, 'warning');
  return 0;
}

interface Section {
  title: string;
  description: string | undefined;
  rows: Span[][];
}

const inOneLine = (text: string): string => text.trim().replaceAll(/\s+/g, ' ');

function row(
  name: string,
  type: string | undefined,
  description: string | undefined,
  marks: (string | false | undefined)[],
): Span[] {
  const aside = marks.filter(Boolean).join(', ');
  return [name, paint('dim', type ?? ''), inOneLine(`${description ?? ''} ${aside && `(${aside})`}`)];
}

function sectionOfOutput({ namespace, name, description, keys = {} }: CatalogEntry): Section {
  const rows = Object.entries(keys).map(([key, { type, description: text, secret, optional, deprecated }]) =>
    row(key, type, text, [secret && 'secret', optional && 'optional', deprecated && `deprecated: ${deprecated}`]),
  );
  return { title: `Output ${keyIn(namespace, name)}`, description, rows };
}

function sectionOfTemplate({ name, description, parameters }: TemplateEntry): Section {
  const rows = parameters.map((parameter) =>
    row(parameter.name, parameter.type, parameter.description, [
      parameter.required && 'required',
      parameter.default !== undefined && `default: ${stringifyJson(parameter.default)}`,
      parameter.enum !== undefined && `one of ${stringifyJson(parameter.enum)}`,
    ]),
  );
  return { title: `StackTemplate ${name}`, description, rows };
}
