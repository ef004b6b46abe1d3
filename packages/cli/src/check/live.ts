import type { StackBody, StackTemplate } from '@stackwire/api';
import { hasCode, TEMPLATES, type CustomKind, type Schema } from '@stackwire/api/kubernetes';
import { compileBody, hint, type CompiledMember } from '@stackwire/engine/compile';
import type { Client, Kinds } from '@stackwire/kube';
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

/** Finds the schemas of members' kinds: in the files' CRDs, and in the cluster if there is one. */
export class MemberSchemas {
  readonly #defined: Map<string, Schema>;
  readonly #cluster: Kinds | undefined;
  readonly #warned = new Set<string>();

  constructor(defined: CustomKind[], cluster: Kinds | undefined) {
    this.#defined = new Map(defined.map(({ apiVersion, kind, schema }) => [`${apiVersion}/${kind}`, schema]));
    this.#cluster = cluster;
  }

  async of(body: StackBody): Promise<{ schemas: Map<CompiledMember, Schema>; faults: Fault[] }> {
    const schemas = new Map<CompiledMember, Schema>();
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
  async #find({ apiVersion, kind }: { apiVersion: string; kind: string }): Promise<Schema | string | undefined> {
    const defined = this.#defined.get(`${apiVersion}/${kind}`);
    if (defined !== undefined || this.#cluster === undefined) return defined;
    const servedKinds = await this.#cluster.discovery.servedKinds();
    const resource = servedKinds.find(apiVersion, kind);
    if (typeof resource === 'object') return (await this.#cluster.schemas.of(resource)).schema;
    const absence = `the cluster does not serve ${kind} in ${apiVersion}`;
    const siblings = servedKinds.resources().filter((served) => served.apiVersion === apiVersion);
    const meant = hint(
      kind,
      siblings.map((served) => served.kind),
    );
    if (meant !== '') return absence + meant;
    if (!this.#warned.has(absence)) complain(`${absence}, so its fields are not checked`, 'warning');
    this.#warned.add(absence);
    return undefined;
  }
}
