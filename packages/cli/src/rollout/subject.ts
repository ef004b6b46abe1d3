import { isObjectName, keyIn, type Output, type StackTemplate } from '@stackwire/api';
import { OUTPUTS, TEMPLATES, type Resource } from '@stackwire/api/kubernetes';
import type { Client } from '@stackwire/kube';
import { Failure, NO } from '../failure.ts';

export type Revisable = Output | StackTemplate;

/** The Output or template that a command is about. */
export interface Subject {
  resource: Resource;
  namespace: string | undefined;
  name: string;
}

/** As kubectl names an object: `output/db`, `outputs.stackwire.dev/db`, `stacktemplate/web`. */
const REFERENCE = /^(output|template|stacktemplate)s?(?:\.stackwire\.dev)?\/(.+)$/i;

export function parseSubject(text: string): Omit<Subject, 'namespace'> {
  const [, kind, name] = REFERENCE.exec(text) ?? [];
  if (kind === undefined || name === undefined || !isObjectName(name)) {
    throw new Failure(`${text} is not of the form output/NAME or template/NAME`);
  }
  return { resource: kind.toLowerCase() === 'output' ? OUTPUTS : TEMPLATES, name };
}

export function describeSubject({ resource, namespace, name }: Subject): string {
  return `${resource.kind} ${keyIn(namespace, name)}`;
}

/** How JSON output names it. */
export function nameFields({ resource, namespace, name }: Subject): object {
  return { kind: resource.kind, namespace, name };
}

export async function readSubject(client: Client, subject: Subject, signal?: AbortSignal): Promise<Revisable> {
  const object = await client.get<Revisable>(subject.resource, subject.namespace, subject.name, { signal });
  if (object === null) throw new Failure(`${describeSubject(subject)} does not exist`, NO);
  return object;
}
