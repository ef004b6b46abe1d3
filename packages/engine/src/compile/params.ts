import {
  childSchema,
  closedKeys,
  itemIdentity,
  mergeKeys,
  objectAt,
  objectsAt,
  textAt,
  type Schema,
} from '@stackwire/api/kubernetes';
import { Budget, compileExpression, fromJson, LIMITS, toCondition, type Compiled, type Lens } from '@stackwire/expr';
import {
  canonicalJson,
  isJsonObject,
  own,
  sameJson,
  setOwn,
  type Json,
  type JsonObject,
  type Path,
} from '@stackwire/expr/json';
import { nestsDeeperThan } from '../manifest/depth.ts';
import { hint, MOST_HINTS, type Compiler } from './compiler.ts';
import type { ParamFault } from './param-fault.ts';
import { compileValidator } from './validator.ts';

export interface ParamsSchema {
  schema: Schema;
  /** The params with their defaults, and all that is wrong with them. */
  admit(params: JsonObject, accepted?: JsonObject): { params: JsonObject; faults: ParamFault[] };
  /** The part of these params that a rule on `oldSelf` will compare the next ones with. */
  compared(params: JsonObject): JsonObject | undefined;
}

/** The `x-kubernetes-validations` of each part of the schema. */
type Rules = Map<Schema, { rule: Compiled; message: string; transition: boolean }[]>;

const SELF = { variables: new Set(['self', 'oldSelf']) };

export function compileParamsSchema(source: JsonObject, compiler: Compiler): ParamsSchema | undefined {
  if (nestsDeeperThan(source, LIMITS.valueDepth)) {
    compiler.fault(['paramsSchema'], `nested more than ${LIMITS.valueDepth} deep`, true);
    return undefined;
  }
  const validate = compileValidator(source);
  if (typeof validate === 'string') {
    compiler.fault(['paramsSchema'], validate);
    return undefined;
  }
  const rules: Rules = new Map();
  collectRules(source, ['paramsSchema'], rules, compiler);
  return {
    schema: source,
    compared: (params) => {
      const atRoot = rules.get(source)?.some(({ transition }) => transition);
      const kept = Object.entries(params).filter(([key]) => atRoot || hasTransition(childSchema(source, key), rules));
      return atRoot || kept.length > 0 ? Object.fromEntries(kept) : undefined;
    },
    admit: (given, accepted) => {
      const filling: Filling = { faults: [], valuesLeft: LIMITS.paramsValues };
      const params = withDefaults(given, source, ['params'], filling) as JsonObject;
      if (filling.valuesLeft < 0) {
        const message = `has more than ${LIMITS.paramsValues} values`;
        return { params, faults: [{ kind: 'limit', path: ['params'], message }] };
      }
      const faults = [...filling.faults, ...validate(params)];
      const budget = new Budget(LIMITS.expressionCost);
      if (faults.length === 0) checkRules(params, accepted, source, ['params'], { rules, faults, budget });
      return { params, faults };
    },
  };
}

interface Filling {
  faults: ParamFault[];
  valuesLeft: number;
}

function withDefaults(value: Json, schema: Schema | undefined, path: Path, filling: Filling): Json {
  if (--filling.valuesLeft < 0) return value;
  if (isJsonObject(value)) return mapWithDefaults(value, schema, path, filling);
  if (!Array.isArray(value)) return value;
  const items = value.map((item, index) => withDefaults(item, schema?.items, [...path, index], filling));
  const type = schema?.['x-kubernetes-list-type'];
  if (type === 'set' || type === 'map') {
    const keys = mergeKeys(schema);
    const identities = items.map((item) => (type === 'set' ? canonicalJson(item) : itemIdentity(item, keys, schema)));
    const what = type === 'set' ? 'an item' : `a ${keys.join(' and ')}`;
    if (new Set(identities).size < items.length) {
      filling.faults.push({ kind: 'value', path, message: `must not repeat ${what}` });
    }
  }
  return items;
}

/** As in a CRD, a null counts as left out unless the field is nullable. */
function mapWithDefaults(value: JsonObject, schema: Schema | undefined, path: Path, filling: Filling): JsonObject {
  const known = closedKeys(schema);
  const filled: JsonObject = {};
  for (const key of new Set([...Object.keys(value), ...Object.keys(schema?.properties ?? {})])) {
    const child = childSchema(schema, key);
    if (known !== undefined && child === undefined) {
      const advice = filling.faults.length < MOST_HINTS ? hint(key, known) || `; there are: ${known.join(', ')}` : '';
      if (--filling.valuesLeft >= 0) {
        filling.faults.push({ kind: 'key', path: [...path, key], message: `is not a parameter${advice}` });
      }
      continue;
    }
    const given = own(value, key);
    const chosen = given === null && (child === undefined || child.nullable) ? null : (given ?? child?.default);
    if (chosen !== undefined) setOwn(filled, key, withDefaults(chosen, child, [...path, key], filling));
  }
  return filled;
}

function collectRules(schema: JsonObject, path: Path, rules: Rules, compiler: Compiler): void {
  const compiled = objectsAt(schema, 'x-kubernetes-validations').map((validation, index) => {
    const source = textAt(validation, 'rule') ?? '';
    const rule = compileExpression(source, SELF);
    const rulePath = [...path, 'x-kubernetes-validations', index, 'rule'];
    compiler.faults.push(...rule.faults.map((fault) => ({ ...fault, path: rulePath })));
    if (validation['optionalOldSelf']) {
      compiler.fault([...rulePath.slice(0, -1), 'optionalOldSelf'], 'is not supported');
    }
    return {
      rule,
      transition: rule.variables.has('oldSelf'),
      message: textAt(validation, 'message') ?? `must satisfy ${source}`,
    };
  });
  if (compiled.length > 0) rules.set(schema, compiled);
  const visit = (child: Json | undefined, ...steps: string[]): void => {
    if (isJsonObject(child)) collectRules(child, [...path, ...steps], rules, compiler);
  };
  for (const [key, child] of Object.entries(objectAt(schema, 'properties'))) visit(child, 'properties', key);
  for (const key of ['items', 'additionalProperties']) visit(schema[key], key);
}

function hasTransition(schema: Schema | boolean | undefined, rules: Rules): boolean {
  if (typeof schema !== 'object' || rules.size === 0) return false;
  const children = [...Object.values(schema.properties ?? {}), schema.items, schema.additionalProperties];
  return (
    (rules.get(schema)?.some(({ transition }) => transition) ?? false) ||
    children.some((child) => hasTransition(child, rules))
  );
}

function numberLens(schema: Schema | undefined): Lens | undefined {
  return schema && { double: schema.type === 'number', child: (key) => numberLens(childSchema(schema, key)) };
}

/** As in a CRD, a rule on `oldSelf` needs an old value, and list items have one only by their keys. */
function checkRules(
  value: Json,
  old: Json | undefined,
  schema: Schema | undefined,
  path: Path,
  run: { rules: Rules; faults: ParamFault[]; budget: Budget },
): void {
  if (schema === undefined || value === null || run.rules.size === 0) return;
  for (const { rule, message, transition } of run.rules.get(schema) ?? []) {
    // Params are admitted again at every start, and must then pass even `self > oldSelf`.
    if (transition && (old === undefined || old === null || sameJson(value, old))) continue;
    const result = rule.evaluate(
      (name) => fromJson(name === 'self' ? value : (old ?? null), numberLens(schema)),
      run.budget,
    );
    if (result.kind !== 'value' || toCondition(result.value) !== true) {
      run.faults.push({ kind: 'rule', path, message });
    }
  }
  const children = Array.isArray(value) ? value.entries() : Object.entries(isJsonObject(value) ? value : {});
  const keys = mergeKeys(schema);
  const oldItems = new Map(
    Array.isArray(old) && keys.length > 0 ? old.map((item) => [itemIdentity(item, keys, schema), item]) : [],
  );
  for (const [key, child] of children) {
    const oldChild = typeof key === 'string' ? own(old, key) : oldItems.get(itemIdentity(child, keys, schema));
    checkRules(child, oldChild, childSchema(schema, key), [...path, key], run);
  }
}
