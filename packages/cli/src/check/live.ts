import { API_VERSION, type StackBody, type StackTemplate } from '@stackwire/api';
import { hasCode, TEMPLATES, type CustomKind, type Resource, type Schema } from '@stackwire/api/kubernetes';
import { compileBody, hint, type CompiledMember } from '@stackwire/engine/compile';
import type { Client, Kinds } from '@stackwire/kube';
import { BUILTIN_KINDS, schemaOfBuiltin } from '@stackwire/preview';
import type { Input } from '../files/input.ts';
import { complain } from '../terminal.ts';
import type { Fault } from './finding.ts';

/** The templates that the files' Stacks name: from the files, or else from the cluster. */
export async function templatesFor(input: Input, client: Client | undefined): Promise<Map<string, StackTemplate>> {
  const templates = new Map([...input.templates].map(([name, { stored }]) => [name, stored]));
  const named = new Set([...input.stacks.values()].map(({ stored }) => stored.spec.templateRef?.name));
  for (const name of named) {
    if (!name || templates.has(name) || client === undefined) continue;
    const template = await client.get<StackTemplate>(TEMPLATES, undefined, name).catch((error: unknown) => {
      if (!hasCode(error, 400, 403)) throw error;
      return null;
    });
    if (template) templates.set(name, template);
    else complain(`StackTemplate ${name} is not in the files, nor in the cluster where you may read it`, 'warning');
  }
  return templates;
}

export interface MemberSchema {
  schema: Schema;
  /** It is one of Kubernetes' own that come with the program, and the cluster's version may differ. */
  bundled?: boolean;
}

/** Finds the schemas of members' kinds: in the files' CRDs, and then in the cluster, or with none among the built-in ones. */
export class MemberSchemas {
  readonly #defined: Map<string, Schema>;
  readonly #cluster: Kinds | undefined;
  readonly #warned = new Set<string>();

  constructor(defined: CustomKind[], cluster: Kinds | undefined) {
    this.#defined = new Map(defined.map(({ apiVersion, kind, schema }) => [`${apiVersion}/${kind}`, schema]));
    this.#cluster = cluster;
  }

  async of(body: StackBody): Promise<{ schemas: Map<CompiledMember, MemberSchema>; faults: Fault[] }> {
    const schemas = new Map<CompiledMember, MemberSchema>();
    const faults: Fault[] = [];
    for (const member of compileBody(body).program.members) {
      const found = member.literalType && !member.remote ? await this.#find(member.literalType) : undefined;
      const path = ['spec', 'resources', member.index, member.verb, 'kind'];
      if (typeof found === 'string') faults.push({ path, message: found });
      else if (found) schemas.set(member, found);
    }
    return { schemas, faults };
  }

  /** A kind that is not served may yet be installed, so it is a fault only where it looks like a typo. */
  async #find({ apiVersion, kind }: { apiVersion: string; kind: string }): Promise<MemberSchema | string | undefined> {
    const defined = this.#defined.get(`${apiVersion}/${kind}`);
    if (defined !== undefined) return { schema: defined };
    if (this.#cluster === undefined) return findBuiltin(apiVersion, kind);
    const servedKinds = await this.#cluster.discovery.servedKinds();
    const resource = servedKinds.find(apiVersion, kind);
    if (typeof resource === 'object') return this.#cluster.schemas.of(resource);
    const absence = `the cluster does not serve ${kind} in ${apiVersion}`;
    const meant = hintAtKind(apiVersion, kind, servedKinds.resources());
    if (meant !== '') return absence + meant;
    if (!this.#warned.has(absence)) complain(`${absence}, so its fields are not checked`, 'warning');
    this.#warned.add(absence);
    return undefined;
  }
}

async function findBuiltin(apiVersion: string, kind: string): Promise<MemberSchema | string | undefined> {
  const schema = await schemaOfBuiltin({ apiVersion, kind });
  if (schema) return { schema, bundled: apiVersion !== API_VERSION };
  const meant = hintAtKind(apiVersion, kind, BUILTIN_KINDS);
  return meant === '' ? undefined : `there is no ${kind} in ${apiVersion}${meant}`;
}

function hintAtKind(apiVersion: string, kind: string, known: Resource[]): string {
  return hint(
    kind,
    known.filter((other) => other.apiVersion === apiVersion).map((other) => other.kind),
  );
}
