import {
  LIMITS,
  toCondition,
  toJson,
  typeName,
  type Budget,
  type Compiled,
  type Scope,
  type Value,
} from '@stackwire/expr';
import type { Json, Path } from '@stackwire/expr/json';
import { explain, isTypo } from './explain.ts';
import { isProblem, Problem, type Place } from './outcome.ts';

export interface Rendered {
  json: Json;
  sensitive: Path[];
}

/** Evaluates the expressions of one import, member, check or output, and says where a problem arose. */
export class Context {
  readonly place: Place;
  readonly budget: Budget;
  readonly scope: Scope;

  constructor(place: Place, scope: Scope, budget: Budget) {
    this.place = place;
    this.scope = scope;
    this.budget = budget;
  }

  with(name: string, value: Value, place = this.place): Context {
    return new Context(place, (wanted) => (wanted === name ? value : this.scope(wanted)), this.budget);
  }

  fail(reason: Problem['reason'], field: Path, message: string): Problem {
    return new Problem(reason, message).at(this.place, field);
  }

  /** Pays for work that is no expression, before it is done. No one piece may cost more than an expression. */
  spend(units: number, field: Path): Problem | undefined {
    const { budget } = this;
    const advice = 'use fewer entries and objects, or split the Stack';
    if (units > LIMITS.expressionCost) {
      return this.fail('LimitExceeded', field, `costs more than ${LIMITS.expressionCost}: ${advice}`);
    }
    budget.charge(units);
    if (budget.spent <= budget.total) return undefined;
    return this.fail('LimitExceeded', field, `this pass costs more than ${budget.total}: ${advice}`);
  }

  value(compiled: Compiled, field: Path): Value | Problem {
    const result = compiled.evaluate(this.scope, this.budget, isTypo);
    return result.kind === 'value' ? result.value : explain(result).at(this.place, [...field, ...result.path]);
  }

  /** An absent condition holds. */
  condition(compiled: Compiled | undefined, field: Path): boolean | 'unknown' | Problem {
    if (compiled === undefined) return true;
    const value = this.value(compiled, field);
    if (isProblem(value)) return value;
    const type = typeName(value);
    const advice = type === 'null_type' ? '; give what may be absent a default with .orValue(false)' : '';
    return (
      toCondition(value) ?? this.fail('EvaluationFailed', field, `must be a bool, but is of type ${type}${advice}`)
    );
  }

  /** The caller decides which of the sensitive paths are allowed. */
  render(compiled: Compiled, field: Path): Rendered | Problem {
    const value = this.value(compiled, field);
    if (isProblem(value)) return value;
    const result = toJson(value, this.budget);
    return result.kind === 'value' ? result.value : explain(result).at(this.place, [...field, ...result.path]);
  }

  /** For a place where nothing sensitive may go. */
  renderPublic(compiled: Compiled, field: Path): Json | Problem {
    const rendered = this.render(compiled, field);
    if (isProblem(rendered)) return rendered;
    return rendered.sensitive[0] === undefined ? rendered.json : this.leak([...field, ...rendered.sensitive[0]]);
  }

  leak(field: Path): Problem {
    const allowed = "a Secret's data or stringData, or an output's secretValues";
    return this.fail(
      'SensitiveValue',
      field,
      `holds a sensitive value, which may only go into ${allowed}; if it is not secret, wrap it in nonsensitive(…)`,
    );
  }
}
