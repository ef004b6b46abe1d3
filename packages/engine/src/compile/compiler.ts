import {
  Budget,
  compileExpression,
  compileTemplate,
  LIMITS,
  type Compiled,
  type Declarations,
  type Fault,
  type Selection,
} from '@stackwire/expr';
import type { Json, Path } from '@stackwire/expr/json';
import { nearest } from '@stackwire/expr/nearest';
import { clip } from '../manifest/text.ts';

const METHODS = new Set(['has']);
const STATIC_NAMES = new Set(['params', 'stack']);
const EACH_FIELDS = ['key', 'value'];
/** Looking for a near name costs more than finding the fault. */
export const MOST_HINTS = 50;
const LONGEST_QUOTE = 160;
/** Stands for whatever is not looked at once there are enough faults. It has one, so it is never evaluated. */
const UNREAD = compileTemplate('${', { variables: new Set() });

/** Where an expression stands, which decides the names that it may use. */
export interface Site {
  /** From the spec's root. */
  path: Path;
  /** Evaluated before anything runs, so from `params` and `stack` alone. */
  static?: boolean;
  self?: boolean;
  each?: boolean;
}

/** Compiles the expressions of one spec, and collects its faults. */
export class Compiler {
  readonly faults: Fault[] = [];
  readonly used = new Set<string>();
  readonly #members: ReadonlySet<string>;
  readonly budget = new Budget(LIMITS.compileCost);
  readonly #declared: Declarations;

  constructor(imports: readonly string[], members: readonly string[]) {
    this.#members = new Set(members);
    const variables = new Set([...STATIC_NAMES, 'cluster', 'self', 'each', ...imports, ...members]);
    this.#declared = { variables, methods: METHODS, budget: this.budget };
  }

  fault(path: Path, message: string, limit = false): void {
    if (!this.#hasEnough) this.faults.push({ path, message, limit });
  }

  template(source: Json, site: Site): Compiled;
  template(source: Json | undefined, site: Site): Compiled | undefined;
  template(source: Json | undefined, site: Site): Compiled | undefined {
    if (source === undefined) return undefined;
    if (this.#hasEnough) return UNREAD;
    return this.#admit(compileTemplate(source, this.#declared), site);
  }

  expression(source: Json, site: Site): Compiled;
  expression(source: Json | undefined, site: Site): Compiled | undefined;
  expression(source: Json | undefined, site: Site): Compiled | undefined {
    if (source === undefined) return undefined;
    if (this.#hasEnough) return UNREAD;
    const empty = source === null || (typeof source === 'string' && source.trim() === '');
    if (empty) this.fault(site.path, 'is empty; in YAML, a condition that starts with "!" needs quotes');
    return this.#admit(compileExpression(empty ? false : source, this.#declared), site);
  }

  /** The members that these expressions use. */
  membersIn(...expressions: (Compiled | undefined)[]): string[] {
    const names = expressions.flatMap((expression) => [...(expression?.variables ?? [])]);
    return [...new Set(names)].filter((name) => this.#members.has(name));
  }

  dependsOn(names: readonly string[], path: Path): string[] {
    return names.filter((name, index) => {
      if (this.#members.has(name)) return true;
      const advice = this.#declared.variables.has(name)
        ? '; dependsOn names resources only, and a Stack always waits for its imports'
        : hint(name, this.faults.length < MOST_HINTS ? this.#members : []);
      this.fault([...path, index], `there is no resource named ${JSON.stringify(name)}${advice}`);
      return false;
    });
  }

  get #hasEnough(): boolean {
    const overBudget = this.budget.spent > this.budget.total && this.faults.length > 0;
    return overBudget || this.faults.length >= LIMITS.faults;
  }

  #admit(compiled: Compiled, site: Site): Compiled {
    for (const fault of compiled.faults) this.faults.push({ ...fault, path: [...site.path, ...fault.path] });
    let uses: Map<string, Selection[]> | undefined;
    const usesOf = (name: string): Selection[] =>
      (uses ??= Map.groupBy(compiled.selections, ({ variable }) => variable)).get(name) ?? [];
    const blame = (use: Selection | undefined, message: string): void => {
      this.faults.push({ path: [...site.path, ...(use?.path ?? [])], offset: use?.offset, message });
    };
    for (const name of compiled.variables) {
      this.used.add(name);
      const message = this.#declared.variables.has(name) ? misplaced(name, site) : undefined;
      if (message !== undefined) blame(usesOf(name)[0], message);
      else if (name === 'each') {
        const strays = usesOf(name).filter(({ fields: [field = ''] }) => !EACH_FIELDS.includes(field));
        for (const use of strays) blame(use, `\`each\` has only key and value, and no ${use.fields[0]}`);
      }
    }
    return compiled;
  }
}

function misplaced(name: string, site: Site): string | undefined {
  if (site.static && !STATIC_NAMES.has(name)) {
    return `cannot use \`${name}\`: this field is read before anything runs, so only params and stack are known`;
  }
  if (name === 'self' && !site.self) return '`self` is known only in readyWhen';
  if (name === 'each' && !site.each) {
    return '`each` is known only in the verb, overlay, kubeconfigSecretRef and readyWhen of a forEach';
  }
  return undefined;
}

/** A condition on one line, without its `${ }`. */
export function quoteCondition(source: Json | undefined): string {
  const line = (typeof source === 'object' ? '…' : String(source)).trim().replaceAll(/\s+/g, ' ');
  return `\`${clip(/^\$\{(.*)\}$/.exec(line)?.[1]?.trim() ?? line, LONGEST_QUOTE)}\``;
}

/** Names the likely target of a typo, as a clause to end a message with. */
export function hint(name: string, known: Iterable<string>): string {
  const near = nearest(name, known);
  return near === undefined ? '' : `; did you mean ${JSON.stringify(near)}?`;
}
